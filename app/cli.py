"""The `cartlens` command."""

import argparse
import sys
from collections.abc import Sequence

from pydantic import ValidationError

from . import __version__
from .refusals import Declined
from .settings import MB, Settings
from .store import Store


def main(arguments: Sequence[str] | None = None) -> None:
    given = vars(_parser().parse_args(arguments))
    command, ids = given.pop("command"), given.pop("ids", [])
    try:
        settings = Settings(**given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        sys.exit(f"cartlens: {_flag(name)} (CARTLENS_{name.upper()}): {error['msg']}.")

    store = Store(settings.data_dir, settings.quota_mb)
    if command == "list":
        _list(store)
    elif command == "remove":
        _remove(store, ids)
    else:
        from .server import serve  # imports the engine, which takes a second

        serve(settings)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cartlens",
        description="See how a decision tree grows, why each split won, and how it is pruned.",
        epilog="Each option is also a variable: --data-dir is CARTLENS_DATA_DIR.",
    )
    parser.add_argument("--version", action="version", version=f"cartlens {__version__}")
    for name in Settings.model_fields:
        _add_setting(parser, name)
    commands = parser.add_subparsers(dest="command", title="commands (with none, serve the page)")
    listing = commands.add_parser("list", help="List the stored uploads, oldest first.")
    removing = commands.add_parser("remove", help="Delete stored uploads.")
    removing.add_argument("ids", nargs="+", metavar="ID")
    for command in (listing, removing):
        _add_setting(command, "data_dir")
    return parser


def _add_setting(parser: argparse.ArgumentParser, name: str) -> None:
    field = Settings.model_fields[name]
    default = f" Default: {field.default}" if field.default else ""
    parser.add_argument(
        _flag(name),
        action="store_true" if field.annotation is bool else "store",
        default=argparse.SUPPRESS,
        help=f"{field.description}{default}".replace("%", "%%"),
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _list(store: Store) -> None:
    for upload in sorted(map(store.get, store.ids()), key=lambda upload: upload.created):
        # A stranger chose the name, so it must not reach the terminal as control codes.
        name = "".join(letter if letter.isprintable() else "?" for letter in upload.name)
        print(f"{upload.id}  {upload.created}  {upload.size / MB:8.2f} MB  {name}")


def _remove(store: Store, ids: Sequence[str]) -> None:
    unknown = []
    for upload_id in ids:
        try:
            store.remove(upload_id)
        except Declined:
            unknown.append(upload_id)
    if unknown:
        sys.exit(f"cartlens: no such upload: {', '.join(unknown)}. See `cartlens list`.")
