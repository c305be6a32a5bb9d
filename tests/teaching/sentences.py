"""Finds every pair of an English and a Chinese text in the source."""

import ast
import re
import tomllib
from typing import NamedTuple

from tests.servers import ROOT

#: Stands for a value that is filled in.
HOLE = "◊"


class Pair(NamedTuple):
    where: str
    en: str | None
    zh: str | None


def _sources(pattern, *folders):
    for folder in folders:
        for path in sorted((ROOT / folder).rglob(pattern)):
            yield path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")


def _python_text(node):
    match node:
        case ast.Constant(value=str()):
            return node.value
        case ast.JoinedStr():
            return "".join(map(_python_text, node.values))
        case ast.BinOp(op=ast.Add()):
            return _python_text(node.left) + _python_text(node.right)
    return HOLE


def python_pairs(where, source):
    """The arguments of `Text`, `Refusal` and `Declined`, and of anything given `en=` or `zh=`."""
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call) or any(isinstance(a, ast.Starred) for a in call.args):
            continue
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        name = getattr(call.func, "id", "")
        if name in ("Text", "Refusal", "Declined"):
            given |= zip(("en", "zh"), call.args[name == "Declined" :], strict=False)
        elif getattr(call.func, "attr", "") == "__init__" and len(call.args) == 2:
            texts = zip(("en", "zh"), call.args, strict=True)  # a subclass's own sentence
            given |= {key: text for key, text in texts if isinstance(text, ast.JoinedStr)}
        if given.keys() & {"en", "zh"}:
            en, zh = (_python_text(given[key]) if key in given else None for key in ("en", "zh"))
            yield Pair(f"{where}:{call.lineno}", en, zh)


def toml_pairs(where, source):
    values = [tomllib.loads(source)]
    for value in values:
        if isinstance(value, dict) and value.keys() & {"en", "zh"}:
            yield Pair(where, value.get("en"), value.get("zh"))
        elif isinstance(value, dict | list):
            values.extend(value.values() if isinstance(value, dict) else value)


class Literal(NamedTuple):
    start: int
    end: int
    text: str


_SCRIPT_TOKEN = re.compile(
    r"""//.* | /\*[\s\S]*?\*/
    | (?<=[(,=:!&|?\s]) / (?![\s/*]) (?: \\. | \[(?:\\.|[^\]\n])*\] | [^/\n] )+ /
    | (?P<quoted> "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' ) | [`{}]""",
    re.VERBOSE,
)
_TEMPLATE_TEXT = re.compile(r"((?:\\.|[^`\\])*?)(`|\$\{)", re.DOTALL)


def script_literals(source):
    """The strings and templates of a script, nested ones included."""
    opened, at = [], 0  # for each open brace, the template that it interrupts, or None
    while token := _SCRIPT_TOKEN.search(source, at):
        at, template = token.end(), None
        if token["quoted"]:
            yield Literal(token.start(), at, token[0][1:-1])
        elif token[0] == "{":
            opened.append(None)
        elif token[0] == "}":
            template = opened.pop()
        elif token[0] == "`":
            template = token.start(), ""
        if template:
            piece = _TEMPLATE_TEXT.match(source, at)
            at, (start, text) = piece.end(), template
            if piece[2] == "`":
                yield Literal(start, at, text + piece[1])
            else:
                opened.append((start, text + piece[1] + HOLE))
    assert not opened


def script_pairs(where, source):
    """Each `{en: "...", zh: "..."}`. Markup's own words count as English with no Chinese."""
    literals = {literal.start: literal for literal in script_literals(source)}
    paired = set()
    for start, literal in sorted(literals.items()):
        before = source[max(0, start - 20) : start]
        place = f"{where}:{source.count(chr(10), 0, start) + 1}"
        if re.search(r"\ben:\s*$", before):
            key = re.compile(r",\s*zh:\s*").match(source, literal.end)
            chinese = key and literals.get(key.end())
            paired.add(chinese)
            yield Pair(place, literal.text, chinese.text if chinese else key and HOLE)
        elif re.search(r"\bzh:\s*$", before) and literal not in paired:
            yield Pair(
                place,
                HOLE if re.search(r"\ben\b", source[start - 200 : start]) else None,
                literal.text,
            )
        elif re.search(r"\b(html|svg)$", before):
            markup = re.sub(r"<(code|kbd)>.*?</\1>", "", literal.text)
            spoken = re.findall(r'\b(?:aria-label|title|placeholder|alt)="([^"]*)"', markup)
            for words in [*spoken, *re.split(r"<[^>]*>", markup)]:
                yield Pair(place, words.strip(), words.strip())


def all_pairs():
    readers = [
        (python_pairs, _sources("*.py", "app", "core")),
        (toml_pairs, _sources("*.toml", "app")),
        (script_pairs, _sources("*.js", "app/static/js")),
    ]
    return [pair for read, sources in readers for source in sources for pair in read(*source)]
