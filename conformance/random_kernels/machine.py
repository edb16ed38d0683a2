"""The state of the model: blocks of threads, and memory that notices a race."""

import dataclasses
import os
from typing import Any

#: The HIP runtime reads the same variable.
WARP = int(os.environ.get("GPUCC_WARP_SIZE") or 32)


class UndefinedError(Exception):
    """The generator has written a program without one right result."""


class Block:
    def __init__(self, size: int) -> None:
        self.threads = [Thread(self, rank) for rank in range(size)]
        #: How many fences have passed. They order the lanes of a warp.
        self.fences = 0
        #: For each address space, who has touched which word since the last barrier, and after
        #: how many fences.
        self.touched: dict[str, dict[tuple[int, int, bool], dict[int, int]]] = {
            "local": {},
            "global": {},
        }


@dataclasses.dataclass(eq=False)
class Thread:
    block: Block
    rank: int
    values: dict[str, Any] = dataclasses.field(default_factory=dict)
    #: The label, or the kind of jump, for which the thread is passing statements by.
    jump: str = ""


@dataclasses.dataclass(frozen=True)
class Pointer:
    space: str
    #: None for a word that has not been written.
    words: list[Any]
    offset: int = 0
    #: Volatile accesses by the lanes of a warp happen in the order of the program.
    volatile: bool = False

    def load(self, thread: Thread, index: int) -> Any:
        word = self.words[self.touch(thread, index, writes=False)]
        if word is None:
            raise UndefinedError(f"thread {thread.rank} reads {self.space} memory that is not set")
        return word

    def store(self, thread: Thread, index: int, word: int) -> None:
        self.words[self.touch(thread, index, writes=True)] = word

    def touch(self, thread: Thread, index: int, writes: bool) -> int:
        index += self.offset
        block, touched = thread.block, thread.block.touched.get(self.space)
        if touched is None:
            return index
        for wrote in {True, not writes}:
            for rank, fences in touched.get((id(self.words), index, wrote), {}).items():
                in_step = self.volatile or fences < block.fences
                if rank != thread.rank and not (in_step and rank // WARP == thread.rank // WARP):
                    raise UndefinedError(f"threads {rank} and {thread.rank} race for word {index}")
        touched.setdefault((id(self.words), index, writes), {})[thread.rank] = block.fences
        return index
