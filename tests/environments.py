"""Virtual environments that borrow packages from this one, and so need no network."""

import site
import subprocess
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path


class Environment:
    """It sees all the packages of this environment, or with `only`, just those."""

    def __init__(self, root, only=None):
        self.root = root
        venv.create(root / "venv", symlinks=True)
        paths = sysconfig.get_paths("venv", vars={"base": root / "venv"})
        self.scripts = Path(paths["scripts"])
        self.packages = Path(paths["purelib"])
        if only is None:
            outer = "".join(f"; site.addsitedir({folder!r})" for folder in site.getsitepackages())
            (self.packages / "outer.pth").write_text(f"import site{outer}\n")
        for found in map(distribution, only or ()):
            for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
                (self.packages / top).symlink_to(found.locate_file(top))

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)

    def run(self, *words, program="python"):
        command = [self.scripts / program, *words]
        return subprocess.run(command, cwd=self.root, input="", capture_output=True, text=True)

    def output(self, *words, program="python"):
        done = self.run(*words, program=program)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def turnfold(self, command):
        return self.output("-m", "turnfold", *command.split())
