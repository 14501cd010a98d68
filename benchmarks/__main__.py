"""Every benchmark, or those named: python -m benchmarks [NAME...]. Each runs in a process of its own."""

import os
import platform
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
NAMES = ["rolling", "startup", "odds", "features", "growth", "fight_size", "chat", "web", "bot"]


def main():
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n## {name}\n", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], cwd=FOLDER.parent, check=True)


if __name__ == "__main__":
    main()
