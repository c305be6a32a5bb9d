"""Bytes to text."""

import re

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
SAMPLE_BYTES = 2**20
SIGNATURE_BYTES = 16  # where a PDF, a picture or an archive says what it is
BLOCK_BYTES = 2**12
# A word, or the digits and marks between two. The first branch keeps a UTF-16 pair in one piece.
PIECE = re.compile(rb"(?:[\xd8-\xdb].[\xdc-\xdf]|[@-\xff])+|[\t\n\r -?]+", re.DOTALL)


def to_utf8(data: bytes, chosen: Encoding | None) -> tuple[bytes, Encoding]:
    """The text in UTF-8 with no byte-order mark, and the encoding that it was in."""
    found = chardet.detect(
        _sample(data),
        max_bytes=SAMPLE_BYTES,
        include_encodings=DETECTED,
        no_match_encoding="cp932",  # words that are all kana match nothing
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


def _sample(data: bytes) -> bytes:
    """The words that are not ASCII, each once and in its place, with spaces for the other text.

    The detector's models are of prose. Among figures, and repeated down a column, two Chinese
    labels do not look like Chinese to it.
    """
    if data.isascii():
        return data[: 2**16]
    blocks = range(0, len(data), BLOCK_BYTES)
    start = next(at for at in blocks if not data[at : at + BLOCK_BYTES].isascii())
    seen: set[bytes] = set()

    def once(piece: re.Match[bytes]) -> bytes:
        text = piece[0]
        if piece.start() >= SIGNATURE_BYTES and (text.isascii() or text in seen):
            return b" " * len(text)
        seen.add(text)
        return text

    return PIECE.sub(once, data[: min(start, SIGNATURE_BYTES)] + data[start : start + SAMPLE_BYTES])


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
