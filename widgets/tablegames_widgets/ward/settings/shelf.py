"""Every setting that a teacher can choose: ours, and then her own."""

from markupsafe import Markup
from msgspec import to_builtins
from msgspec.structs import replace

from tablegames.classroom.zip_files import file_name
from tablegames.engine.values import read_value
from tablegames.storage.shelf import free_title
from tablegames.ward.settings import SHIPPED, Setting, shipped
from tablegames.ward.settings.files import write_setting
from tablegames.ward.settings.kept import KeptSetting, KeptSettings
from tablegames.ward.settings.setting import MAX_TITLE

from ... import site
from ...web import Download, Screen, browser_shelf, render
from ...web.screen import Answer

UNREADABLE = "A setting that this browser kept cannot be read. Upload it, if you can."


def kept_settings() -> KeptSettings:
    return KeptSettings(site.store())


def every_setting() -> dict[str, Setting]:
    return {name: shipped(name) for name in SHIPPED} | kept_settings().by_title()


def setting_named(name: str) -> Setting:
    return shipped(name) if name in SHIPPED else kept_settings().named(name)


def add_beside_others(setting: Setting) -> str:
    """Returns its name."""
    return kept_settings().add(titled_apart(setting))


def titled_apart(setting: Setting, but_for: str = "") -> Setting:
    """With a title that no other has."""
    taken = {each.title.casefold() for name, each in every_setting().items() if name != but_for}
    stem = setting.title[: MAX_TITLE - 6].rstrip()
    title = free_title(setting.title, stem, lambda each: each.casefold() not in taken)
    return replace(setting, title=title)


def revised(setting: Setting, **changes: object) -> Setting:
    """Unlike `replace`, it checks them."""
    return read_value(to_builtins(setting) | changes, Setting, "That")


def as_download(setting: Setting) -> Download:
    return Download(f"ward-{file_name(setting.title, 'setting')}.txt", write_setting(setting))


class ShelvingSettings(Screen):
    """For a teacher's page that shows `shelf()`. On Binder, her browser then keeps her settings."""

    def shelf(self, shown: bool = True) -> Markup:
        return render("ward/settings/shelf.html", revision=kept_settings().revision, shown=shown)

    def do_ward_settings_compare(self, held: dict[str, float]) -> Answer:
        return Answer(browser_shelf.compare(kept_settings(), held))

    def do_ward_settings_restore(self, name: str, text: str) -> None:
        kept = browser_shelf.read_copy(text, KeptSetting, UNREADABLE)
        kept_settings().keep(name, kept.setting, kept.changed)
