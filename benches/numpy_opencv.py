"""Answer a uva or codingame file with NumPy and OpenCV, as a contender for the benchmark."""

import sys
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray


def annotate(cells: NDArray[np.uint8], mine: str) -> None:
    """Replace each safe square of `cells` with its digit."""
    mines = cells == ord(mine)
    counts = cv2.boxFilter(
        mines.view(np.uint8), -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT
    )
    np.copyto(cells, counts + ord("0"), where=~mines)


def answer(data: bytearray, output: BinaryIO) -> None:
    """Write the answer to every field. All lines of `data` must end alike."""
    start, number = 0, 0
    while start < len(data):
        rows_start = data.index(b"\n", start) + 1
        size = [int(word) for word in data[start:rows_start].split()]
        if size[0] == 0:
            return
        stride = data.index(b"\n", rows_start) + 1 - rows_start
        start = rows_start + size[0] * stride
        text = np.frombuffer(data, np.uint8, size[0] * stride, rows_start).reshape(-1, stride)
        if len(size) == 1:
            annotate(text[:, ::2], "b")
        else:
            text = text[:, : size[1] + 1]
            text[:, -1] = ord("\n")
            annotate(text[:, :-1], "*")
            number += 1
            output.write(b"%sField #%d:\n" % (b"\n" * (number > 1), number))
        output.write(text.tobytes())


if __name__ == "__main__":
    answer(bytearray(Path(sys.argv[1]).read_bytes()), sys.stdout.buffer)
