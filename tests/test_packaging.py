import shutil
import subprocess
import sys
import zipfile

from helpers import ROOT

SHIPPED = {"engine/groundswell": "groundswell"} | {
    name: f"groundswell/{name}" for name in ("rules", "gazetteers", "pipelines")
}


def test_the_wheel_holds_every_file_that_the_product_reads(tmp_path):
    leftovers = shutil.ignore_patterns("__pycache__", "*.egg-info")
    expected = set()
    for source, installed in SHIPPED.items():
        copy = shutil.copytree(ROOT / source, tmp_path / source, ignore=leftovers)
        expected |= {f"{installed}/{path.relative_to(copy).as_posix()}" for path in copy.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=tmp_path, check=True, capture_output=True
    )
    [wheel] = (tmp_path / "dist").iterdir()
    assert {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("groundswell/")} == expected
