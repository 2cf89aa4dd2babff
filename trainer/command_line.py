"""Commands written out so that they can be pasted into the system's shell."""

import os
import shlex
import subprocess


def command_line(*arguments: object) -> str:
    words = ["aduq", *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
