# SPDX-License-Identifier: GPL-3.0-or-later
"""Times the GPU libraries that the benchmark compares with, whichever are installed.

Each argument is a request: the name of a function in bench/cases/*_peers.py and its arguments,
such as "kron 128 128 128 128". Each line of output is the request, a library and its median time
in seconds, separated by tabs. Progress goes to standard error.
"""

import importlib
import pathlib
import statistics
import sys
import time

from peer_tools import REQUESTS, answer, array_libraries, close, cupy, request, torch


@request
def copy(count):
    for name, xp, random in array_libraries():
        a = random(count)
        b = xp.empty_like(a)
        work = (lambda: b.copy_(a)) if xp is torch else (lambda: cupy.copyto(b, a))
        yield name, work, lambda _: close(b[-9:], a[-9:])


def median_time(work, check, prepare=lambda: None):
    synchronize = torch.cuda.synchronize if torch else cupy.cuda.runtime.deviceSynchronize
    synchronize()
    times = []
    while len(times) < 6 or sum(times[1:]) < 0.02:
        result = None
        prepare()
        synchronize()
        started = time.perf_counter()
        result = work()
        synchronize()
        times.append(time.perf_counter() - started)
    if not check(result):
        raise RuntimeError("wrong result")
    time.sleep(0.1 if times[-1] > 2e-3 else 0)  # as in median_time.m
    return statistics.median(times[1:])


def parse(word):
    return int(word) if word.isdigit() else float(word) if word[0].isdigit() else word


def main(texts):
    cases = pathlib.Path(__file__).parent.parent / "cases"
    sys.path.append(str(cases))
    for file in cases.glob("*_peers.py"):
        importlib.import_module(file.stem)
    if not (cupy or torch):
        return
    for name, module, _ in array_libraries():
        answer("version", name, module.__version__)
    for text in texts:
        name, *words = text.split()
        started = time.perf_counter()
        try:
            for library, *job in REQUESTS[name](*map(parse, words)):
                answer(text, library, median_time(*job))
            outcome = f"{time.perf_counter() - started:.1f} s"
        except Exception as error:  # one peer's failure must not cost the others their times
            outcome = f"left out: {error!r}"
        print(f"peer: {text} ({outcome})", file=sys.stderr)
        if cupy:
            cupy.get_default_memory_pool().free_all_blocks()
        if torch:
            torch.cuda.empty_cache()


if __name__ == "__main__":
    main(sys.argv[1:])
