"""Runs the bundled command line program on Node.js."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from agent_card_lint._node import NoSuitableNode, find_node

PACKAGE = Path(__file__).parent
# The npm package's launcher would write a code cache here, which no uninstaller removes.
PROGRAM = PACKAGE / "lib" / "program.cjs"
EXIT_COULD_NOT_RUN = 2


def main() -> int:
    supported = json.loads((PACKAGE / "package.json").read_bytes())["engines"]["node"]
    try:
        node = find_node(supported)
    except NoSuitableNode as problem:
        remedy = 'Install it from https://nodejs.org, or install "agent-card-lint[nodejs]".'
        print(f"agent-card-lint {problem}. {remedy}", file=sys.stderr)
        return EXIT_COULD_NOT_RUN

    command = [str(node), str(PROGRAM), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(node, command)
    # Windows cannot replace a process. Ctrl+C reaches both, and Node decides what it means.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
