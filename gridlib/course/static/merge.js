// A worker that runs updating.py once. It loads none of Pyodide's packages, and so starts quickly.

const UPDATE = `
import json
from gridlib.course.updating import update_lesson

update = update_lesson(name, old.encode(), clean.encode())
json.dumps(update and {"text": update.data.decode(), "summary": update.summary, "advice": update.advice})
`;

onmessage = async ({ data: { home, wheel, lesson } }) => {
  try {
    const pyodide = await (await import(`${home}pyodide.mjs`)).loadPyodide({ indexURL: home });
    pyodide.unpackArchive(wheel, "zip");
    postMessage({ update: JSON.parse(pyodide.runPython(UPDATE, { globals: pyodide.toPy(lesson) })) });
  } catch (error) {
    postMessage({ error: String(error.message).trim().split("\n").pop() });
  }
};
