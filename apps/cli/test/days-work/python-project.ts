import { curlUntil, edit, run, write } from "./steps.js";

/** The source of the one dependency, which the registry must hold. */
export const TINYPAGE = `import pathlib, sys

def render(text):
    return "<p>" + text.strip() + "</p>"

def main():
    source, target = map(pathlib.Path, sys.argv[1:])
    target.mkdir(exist_ok=True)
    for page in source.glob("*.txt"):
        (target / (page.stem + ".html")).write_text(render(page.read_text()))
`;

const testOf = (name, call, result) => `import unittest
from notes.${name} import ${name}

class Test(unittest.TestCase):
    def test_${name}(self):
        self.assertEqual(${name}(${call}), ${result})
`;

/** A Python package with a venv, a dependency and a site to serve. */
export const pythonProject = {
  files: {
    "pyproject.toml": '[project]\nname = "notes"\nversion = "1.0"\n',
    "requirements.txt": "tinypage==1.0\n",
    ".gitignore": ".venv/\n__pycache__/\nsite/\n",
    "README.md": "# Notes\n",
    "pages/index.txt": "Open on Monday\n",
    "notes/__init__.py": "",
    "notes/title.py":
      "from tinypage import render\n\ndef title(text):\n    return render(text.title())\n",
    "tests/__init__.py": "",
    "tests/test_title.py": testOf("title", '"a note"', '"<p>A Note</p>"'),
  },
  unstable: /\.pyc$|\.dist-info\/RECORD$/,

  steps: ({ port, log }) => [
    run("python3 -m venv .venv"),
    run(
      "source .venv/bin/activate && pip install -r requirements.txt",
      /Successfully installed tinypage-1.0/,
    ),
    run(".venv/bin/tinypage pages site && .venv/bin/python -m unittest", /Ran 1 test.*\s+OK/),

    run("git checkout -b counting"),
    run(
      `.venv/bin/python -m http.server ${port} -b 127.0.0.1 -d site > ${log} 2>&1 & echo $! > ${log}.pid`,
    ),
    curlUntil(`127.0.0.1:${port}`, "<p>Open on Monday</p>"),
    ...edit("pages/index.txt", "Monday", "Friday"),
    run(`.venv/bin/tinypage pages site && curl -fsS 127.0.0.1:${port}`, /Open on Friday/),
    run(`kill $(cat ${log}.pid) && cat ${log}`, /GET \/ HTTP/),
    write("notes/count.py", "def count(text):\n    return len(text.split())\n"),
    write("tests/test_count.py", testOf("count", '"a note"', "2")),

    run("git stash -u && git checkout main && git status --short --branch", /## main\s*$/),
    run('.venv/bin/pip freeze > constraints.txt && git add . && git commit -m "Pin versions"'),
    run("git switch counting && git stash pop"),
    run(". .venv/bin/activate && python -m unittest", /Ran 2 tests.*\s+OK/),
    run('git add -A && git commit -m "Count words" && git rebase main', /Successfully rebased/),
    run("git log --format=%s", /Count words\nPin versions\nStart/),
  ],
};
