"""Runs the course's modules in Node.js, which Playwright brings with it."""

import json
import subprocess
from pathlib import Path

import playwright
import pytest

from embedlab.web.course import FOLDER

NODE = next(Path(playwright.__file__).with_name("driver").glob("node*"))

# Each line in is a call, and each line out its result. A file comes back as its bytes.
SERVER = """
import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
  const [module, name, args] = JSON.parse(line);
  const found = (await import(module))[name];
  try {
    let value = typeof found === "function" ? found(...args) : found;
    if (value instanceof Blob) value = [...new Uint8Array(await value.arrayBuffer())];
    console.log(JSON.stringify({ value }, (_, v) => (typeof v === "bigint" ? String(v) : v)));
  } catch (error) {
    console.log(JSON.stringify({ kind: error.constructor.name, error: error.message }));
  }
}
"""


@pytest.fixture(scope="session")
def js():
    """`js("maths/table", "ppmi", counts)`. A message for the user is raised as a ValueError."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    command = [NODE, "--no-warnings", "--input-type=module", "--eval", SERVER]
    with subprocess.Popen(command, **pipes) as node:

        def call(module, name, *arguments):
            line = json.dumps([(FOLDER / f"{module}.js").as_uri(), name, arguments])
            print(line, file=node.stdin, flush=True)
            reply = json.loads(node.stdout.readline())
            if "error" in reply:
                assert reply["kind"] == "Problem", reply
                raise ValueError(reply["error"])
            return reply["value"]

        yield call
