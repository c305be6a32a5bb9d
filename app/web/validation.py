"""Says what pydantic found wrong with a request, as one sentence in each language."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.text import Text

Error = Mapping[str, Any]

# What a value must be, by pydantic's error type or by that type's first word.
_DEMANDS = {
    "int": Text("a whole number", "整数"),
    "float": Text("a number", "数字"),
    "finite_number": Text("a finite number", "有限的数字"),
    "bool": Text("true or false", " true 或 false"),
    "string": Text("text", "文本"),
    "list": Text("a list", "列表"),
    "tuple": Text("a list", "列表"),
    "dict": Text("a JSON object", " JSON 对象"),
    "model": Text("a JSON object", " JSON 对象"),
    "literal": Text("{expected}", " {expected}"),
    "enum": Text("{expected}", " {expected}"),
    "greater_than": Text("more than {gt}", "大于 {gt} 的数"),
    "greater_than_equal": Text("at least {ge}", "不小于 {ge} 的数"),
    "less_than": Text("less than {lt}", "小于 {lt} 的数"),
    "less_than_equal": Text("at most {le}", "不大于 {le} 的数"),
    "too_short": Text("a list of {min_length} or more", "至少有 {min_length} 项的列表"),
    "too_long": Text("a list of {max_length} or fewer", "至多有 {max_length} 项的列表"),
    "string_too_short": Text("{min_length} or more characters", "至少 {min_length} 个字符"),
    "string_too_long": Text("{max_length} or fewer characters", "至多 {max_length} 个字符"),
    "string_pattern_mismatch": Text("text of the form {pattern}", "形如 {pattern} 的文本"),
}
_ANYTHING_ELSE = Text("a value that /openapi.json allows", " /openapi.json 允许的值")
_NOT_JSON = Text(
    "The request must be one JSON object, sent with Content-Type: application/json.",
    "请求必须是一个 JSON 对象，并带有 Content-Type: application/json。",
)


def describe(errors: Sequence[Error]) -> Text:
    """Describes the first fault. A misspelt name comes first, as it often causes the others."""
    error = next((each for each in errors if each["type"] == "extra_forbidden"), errors[0])
    if error["type"] == "json_invalid" or tuple(error["loc"]) == ("body",):
        return _NOT_JSON
    name = _name(error)
    if error["type"] == "extra_forbidden":
        return Text(
            f"“{name}” is not a known option. Check its spelling, or leave it out.",
            f"“{name}”不是已知的选项。请检查拼写，或将其去掉。",
        )
    if error["type"] == "missing":
        return Text(f"“{name}” is required. Add it to the request.", f"请求缺少必填项“{name}”。")
    # A value that may be of several types has one error for each.
    demands = dict.fromkeys(_demand(each) for each in errors[:8] if _name(each) == name)
    en, zh = " or ".join(each.en for each in demands), "或".join(each.zh for each in demands)
    return Text(f"“{name}” must be {en}.", f"“{name}”必须是{zh}。")


def _name(error: Error) -> str:
    steps = [str(step)[:60] for step in error["loc"][1:]]
    if error["type"] == "extra_forbidden":
        return ".".join(steps)
    # pydantic names a union's member in the path, as in `folds.list[int].0`.
    members = ("int", "float", "str", "bool", "constrained-int", "constrained-float")
    return ".".join(step for step in steps if step not in members and "[" not in step)


def _demand(error: Error) -> Text:
    kind = error["type"]
    demand = _DEMANDS.get(kind) or _DEMANDS.get(kind.partition("_")[0], _ANYTHING_ELSE)
    context = error.get("ctx", {})
    return Text(demand.en.format(**context), demand.zh.format(**context).replace(" or ", " 或 "))
