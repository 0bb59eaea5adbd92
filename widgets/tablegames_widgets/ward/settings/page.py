"""The page of settings: all of them, and the editor of one."""

from collections.abc import Set

from tablegames.engine import require
from tablegames.engine.values import MAX_WORDS
from tablegames.ward.content import words_in
from tablegames.ward.settings import SHIPPED, Setting
from tablegames.ward.settings.files import read_setting
from tablegames.ward.settings.kept import GONE, KeptSettings
from tablegames.ward.settings.parts import CUES, TOPICS
from tablegames.ward.settings.pasting import read_list, tidy_line
from tablegames.ward.settings.setting import LOOKS, MAX_TITLE, UNTITLED, Look

from ... import site
from ...web import Download, Screen, Show, Upload, render
from ...web.host import Host
from ...web.screen import TeachersScreen
from .shelf import (
    ShelvingSettings,
    add_beside_others,
    as_download,
    every_setting,
    kept_settings,
    revised,
    setting_named,
)

ABOUT = "Title and look"
GROUPS = (
    ABOUT,
    *dict.fromkeys(topic.group for topic in TOPICS.values()),
    *dict.fromkeys(cue.group for cue in CUES.values()),
)


def settings_page() -> Host:
    """Diagnostic Ward's settings, to copy, edit, download and upload."""
    return Host(first_screen(site.asked_for("edit")))


def first_screen(name: str | None) -> Screen:
    if name and kept_settings().find(name):
        return EditorScreen(name)
    return ListScreen(GONE if name else "")


class _SettingsScreen(ShelvingSettings, TeachersScreen):
    @property
    def topics(self) -> Set[str]:
        return {KeptSettings.topic}

    def do_download(self, name: str) -> Download:
        return as_download(setting_named(name))


class ListScreen(_SettingsScreen):
    def __init__(self, notice: str = "") -> None:
        self.notice = notice

    def render(self) -> str:
        return render(
            "ward/settings/list.html",
            settings=every_setting(),
            shipped=SHIPPED,
            notice=self.notice,
            shelf=self.shelf(),
        )

    def do_new(self) -> Show:
        return self.do_edit(add_beside_others(Setting(UNTITLED)))

    def do_copy(self, name: str) -> Show:
        return self.do_edit(add_beside_others(setting_named(name)))

    def do_edit(self, name: str) -> Show:
        require(kept_settings().find(name), GONE)
        return Show(EditorScreen(name))

    def do_delete(self, name: str) -> None:
        kept_settings().remove(name)
        self.notice = ""

    def do_upload(self, file: Upload) -> None:
        """Beside any other of its title, and never in place of one."""
        setting = read_setting(file.data, file.name)
        if setting in every_setting().values():
            self.notice = f"You have “{setting.title}” already."
        else:
            self.notice = f"Added “{setting_named(add_beside_others(setting)).title}”."


class EditorScreen(_SettingsScreen):
    """Each field is kept as it is typed, and alone, so that two tabs spoil nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.group = ABOUT
        self._typed: dict[tuple[str, str], str] = {}
        """By a field and what was kept of it. Tidying a line would move it under the cursor."""

    def render(self) -> str:
        return render(
            "ward/settings/editor.html",
            name=self.name,
            setting=kept_settings().named(self.name),
            groups=GROUPS,
            group=self.group,
            topics={name: each for name, each in TOPICS.items() if each.group == self.group},
            cues={name: each for name, each in CUES.items() if each.group == self.group},
            typed=self._as_typed,
            looks=LOOKS,
            languages=words_in("languages"),
            max_title=MAX_TITLE,
            max_words=MAX_WORDS,
            shelf=self.shelf(),
        )

    def do_group(self, group: str) -> None:
        require(group in GROUPS, "A setting has no such part.")
        self.group, self._typed = group, {}

    def do_done(self) -> Show:
        return Show(ListScreen())

    def do_title(self, title: str) -> None:
        self._change(title=self._note("title", title, tidy_line(title) or UNTITLED))

    def do_about(self, about: str) -> None:
        self._change(about=self._note("about", about, tidy_line(about)))

    def do_look(self, look: Look) -> None:
        self._change(look=look)

    def do_language(self, language: str) -> None:
        self._change(language=language)

    def do_list(self, topic: str, text: str) -> None:
        require(topic in TOPICS, "A setting has no such list.")
        prompts = read_list(text, TOPICS[topic].title)
        with site.store().transaction():
            before = kept_settings().named(self.name).prompts
            self._change(prompts={k: v for k, v in (before | {topic: prompts}).items() if v})
        self._note(topic, text, "\n".join(prompts))

    def do_tidy(self) -> None:
        self._typed = {}

    def do_line(self, cue: str, text: str) -> None:
        with site.store().transaction():
            lines = kept_settings().named(self.name).lines | {cue: tidy_line(text)}
            self._change(lines={name: line for name, line in lines.items() if line})
        self._note(cue, text, lines[cue])

    def _as_typed(self, field: str, kept: str) -> str:
        return self._typed.get((field, kept), kept)

    def _note(self, field: str, typed: str, kept: str) -> str:
        others = {key: text for key, text in self._typed.items() if key[0] != field}
        self._typed = others | {(field, kept): typed}
        return kept

    def _change(self, **changes: object) -> None:
        settings = kept_settings()
        with settings.store.transaction():
            settings.keep(self.name, revised(settings.named(self.name), **changes))
