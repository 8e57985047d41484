import re
from pathlib import Path

from setuptools import find_packages, setup

HERE = Path(__file__).parent
ENCODERS = ["transformers>=5,<6"]
EXTRAS = {
    "accurate": ENCODERS,
    "train": [*ENCODERS, "gensim>=4.3,<5", "h5py>=3.10,<4", "matplotlib>=3.8,<4", "onnx>=1.17,<2"],
    "dask": ["dask[distributed]>=2025.1"],
    "serve": ["flask>=3.1,<4", "waitress>=3.0,<4"],
    "spacy": ["spacy>=3.8,<4"],
}
EXTRAS["all"] = sorted({package for packages in EXTRAS.values() for package in packages})
EXTRAS["dev"] = [*EXTRAS["all"], "hypothesis", "mypy~=2.5.0", "pandas", "psutil", "pytest", "ruff~=0.17.8", "selenium"]

setup(
    name="discparse",
    version=re.findall(r"__version__ = \"(.+)\"", (HERE / "discparse/__init__.py").read_text(encoding="utf-8"))[0],
    description="An end-to-end shallow discourse parser for English",
    long_description="\n".join((HERE / name).read_text(encoding="utf-8") for name in ("README.md", "NOTICE.md")),
    long_description_content_type="text/markdown",
    license_expression="MIT AND CC-BY-NC-SA-4.0",
    license_files=["LICENSE", "NOTICE.md"],
    python_requires=">=3.11",
    packages=find_packages(include=["discparse", "discparse.*"]),
    package_data={"discparse": ["py.typed", "resources/models/*/*", "viewer/assets/*"]},
    include_package_data=False,
    install_requires=[
        "charset-normalizer>=3.4,<4",
        "click>=8.2,<9",
        "conllu>=5,<7",
        "jinja2>=3.1,<4",
        "msgspec>=0.19,<1",
        "networkx>=3.2,<4",
        "nltk>=3.9,<4",
        "numpy>=1.26,<3",
        "onnxruntime>=1.20,<2",
        "safetensors>=0.4,<1",
        "stanza>=1.15,<1.16",
        "subword-nmt>=0.3.8,<1",
        "tokenizers>=0.21,<1",
        "torch>=2.6,<3",
        "tqdm>=4.66,<5",
    ],
    extras_require=EXTRAS,
    entry_points={
        "console_scripts": ["discparse = discparse.cli.main:main"],
        "spacy_factories": ["discparse = discparse.integrations.spacy:make_component"],
    },
    classifiers=[
        "Intended Audience :: Science/Research",
        "Natural Language :: English",
        "Programming Language :: Python :: 3",
        "Topic :: Text Processing :: Linguistic",
        "Typing :: Typed",
    ],
)
