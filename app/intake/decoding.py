"""Bytes to text."""

import chardet

from core.text import Refusal

from .reading import Encoding

# The detector's name for each encoding that it may answer, and the choice that stands for it.
DETECTED: dict[str, Encoding] = {
    "ascii": "utf-8",
    "utf-8": "utf-8",
    "utf-8-sig": "utf-8",
    "utf-16": "utf-16",
    "utf-16-le": "utf-16",
    "utf-16-be": "utf-16",
    "gb18030": "gb18030",
    "big5hkscs": "big5",
    "cp932": "cp932",
    "cp1252": "cp1252",
}


def to_utf8(data: bytes, chosen: Encoding | None) -> tuple[bytes, Encoding]:
    """The text in UTF-8 with no byte-order mark, and the encoding that it was in."""
    telling = 2**16 if data.isascii() else len(data)  # more of the same tells it nothing
    found = chardet.detect(
        data,
        max_bytes=telling,
        include_encodings=DETECTED,
        no_match_encoding="cp932",  # a few Japanese words, repeated, match nothing
        compat_names=False,
    )
    codec = chosen or found["encoding"]
    if codec is None:
        raise _not_text(found["mime_type"] or "")
    if codec == "ascii":
        return data, "utf-8"
    try:
        return data.decode(codec).removeprefix("\ufeff").encode(), chosen or DETECTED[codec]
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"Line {line} is not valid {codec} text. Choose another encoding, "
            "or save the file as CSV UTF-8.",
            f"第 {line} 行不是有效的 {codec} 文本。请另选编码，或将文件另存为 CSV UTF-8。",
        ) from None


def _not_text(media_type: str) -> Refusal:
    if media_type == "application/pdf":
        en, zh = "is a PDF document", "是 PDF 文档"
    elif media_type.startswith("image/"):
        en, zh = "is a picture", "是图片"
    elif "zip" in media_type:
        en, zh = "is a compressed archive", "是压缩包"
    else:
        en, zh = "holds binary data or control characters", "含有二进制数据或控制字符"
    return Refusal(
        f"This file {en}, not a table. Upload a CSV file or an Excel workbook (.xlsx).",
        f"这个文件{zh}，不是表格。请上传 CSV 文件或 Excel 工作簿（.xlsx）。",
    )
