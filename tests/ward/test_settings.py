"""Settings: ours, their file, pasted lists, and their place in a save."""

import json
import re
from pathlib import Path

import pytest

from tablegames import new_match
from tablegames.engine import Refusal
from tablegames.games import GAMES
from tablegames.storage.saves import Save, read_save, write_save
from tablegames.storage.seats import seats_named
from tablegames.ward.settings import SHIPPED, Setting, shipped
from tablegames.ward.settings.files import read_setting, write_setting
from tablegames.ward.settings.parts import TOPICS
from tablegames.ward.settings.pasting import read_list

FORMATS = Path(__file__).parents[1] / "formats"
SAMPLE = (FORMATS / "ward-setting-v1.txt").read_text(encoding="utf-8")
PIRATES = Setting(
    "L’hôpital des pirates",
    "Une infirmerie à fond de cale.",
    "temple",
    "fr",
    {
        "patients.ordinary_patient": ("Un mousse qui a le mal de mer",),
        "causes": ("Un biscuit de trop", "# 1 des maux : le scorbut"),
        "starters.agreeing": ("Tout à fait, et d’ailleurs…",),
    },
    {
        "teaser": "{patient}, racontez-nous tout.",
        "pool_roll": "{player}, lancez {number} dé.",
        "fates.recovery.title": "Guéri !",
    },
)


def played(setting):
    match = new_match("ward", 4, seed=2, setting=setting)
    match.settle(dict.fromkeys(match.setup.seats, "random"))
    return match


def test_ours_fill_every_list_and_share_no_look_or_prompt():
    ours = [shipped(name) for name in SHIPPED]
    assert len({setting.look for setting in ours}) == 4
    for setting in ours:
        assert all(len(setting.ideas(topic)) >= 3 for topic in TOPICS)
        assert len(setting.ideas("causes")) >= 20
        assert read_setting(write_setting(setting)) == setting
    causes = [cause for setting in ours for cause in setting.ideas("causes")]
    assert len(set(causes)) == len(causes)


@pytest.mark.parametrize("fate", ["death", "terminal"])
def test_no_prompt_spoils_a_gentle_ending_and_no_real_illness_kills(fate):
    words = list(shipped("human-body").fate_in_words(fate, gentle=False).values())
    for setting in map(shipped, SHIPPED):
        words += [
            *setting.ideas(f"fates.{fate}"),
            *setting.fate_in_words(fate, gentle=True).values(),
        ]
    assert not re.findall(r"\b(?:die[sd]?|dead|death|terminal|too late)\b", " ".join(words), re.I)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        f"My setting\n\n{SAMPLE}".replace("\n- ", "\n  •\t").encode("utf-8-sig"),
        SAMPLE.replace("[causes]", "[ Causes ]").replace("look = temple", "Look: Temple").encode(),
    ],
)
def test_a_version_1_file_reads_however_it_was_saved(saved):
    assert read_setting(saved) == PIRATES


@pytest.mark.parametrize(
    ("right", "wrong", "why"),
    [
        ("version = 1", "version = 2", "Line 2: .*newer"),
        ("ward-setting", "house-rules", "Line 1: .*not a setting"),
        ("= temple", "= ship", "Line 5: The looks are"),
        ("= fr", "= French", "Line 6: .*code"),
        ("[causes]", "[cuases]", "Line 13: .*cuases"),
        ("Un biscuit", "biscuit " * 40, "Line 15: .*room for 300"),
        ("{patient},", "{total},", r"Line 24: .*cannot use \{total\}"),
        ("teaser =", "teeser =", "Line 24: .*teeser"),
        ("- Un biscuit de trop", "\n".join(f"Cause {n}" for n in range(200)), "room for 200"),
        (SAMPLE, "Ada\nBen", "no setting in that file"),
    ],
)
def test_a_mistake_is_refused_with_its_line(right, wrong, why):
    with pytest.raises(Refusal, match=why):
        read_setting(SAMPLE.replace(right, wrong))


@pytest.mark.parametrize(
    "pasted",
    [
        "Gout\n\n3 heads, all sore \r\ngout\n",
        "• Gout\n\t◦ 3 heads, all sore",
        "\uf0b7\tGout\no\t3 heads, all sore",
        "Causes:\n1. Gout\n2) 3 heads, all sore\n3.",
        "1.Gout\n(b) 3 heads, all sore",
        "- [ ] Gout\n* 3\xa0heads, all sore",
        "Gout\t3 heads, all sore\t\n",
        '#\tCauses\n1\tGout\n2\t"3 heads,\nall sore"\n',
    ],
)
def test_a_list_is_read_as_people_paste_it(pasted):
    assert read_list(pasted, "Causes") == ("Gout", "3 heads, all sore")


@pytest.mark.parametrize(
    "line", ["-5 °C toes", "1.5 metres of hair", '"Ouch"', "E. coli", "می\u200cخندد", "42"]
)
def test_what_only_looks_like_a_bullet_is_kept(line):
    assert read_list(line) == (line,)


def test_a_setting_travels_whole_in_a_save_and_an_older_save_has_the_fairy_tales():
    data = write_save(Save(played(PIRATES), seats_named("ABCD")))
    seen = read_save(data, GAMES).match.view()
    assert seen.setting == PIRATES
    assert seen.written - {""} <= {*PIRATES.ideas("causes"), "Un mousse qui a le mal de mer"}
    assert seen.acts[0].goes[0].cause
    older = read_save((FORMATS / "save-v1-ward.json").read_bytes(), GAMES).match
    assert older.view().setting.title == "Fairy tales"

    spoilt = json.loads(data)
    spoilt["setup"]["setting"]["lines"]["teaser"] = "{fate}"
    with pytest.raises(Refusal, match="cannot use"):
        read_save(json.dumps(spoilt).encode(), GAMES)
