// The Web Worker. Its first message says where Pyodide is, and each later one is a request.

let pyodide;
let answerPage;

/** Pyodide fetches its own files, and has no way to tell how far it has got. */
function watchDownloads() {
  const plainFetch = fetch;
  let loaded = 0;
  self.fetch = async (url, options) => {
    try {
      const response = await plainFetch(url, options);
      if (!response.ok) throw new Error(`${url} gave error ${response.status}`);
      const counter = new TransformStream({
        transform(piece, onward) {
          postMessage({ loaded: (loaded += piece.length) });
          onward.enqueue(piece);
        },
      });
      const content = await new Response(response.body.pipeThrough(counter)).blob();
      // Some servers do not know this type, and WebAssembly insists on it.
      return new Response(content, { headers: { "Content-Type": "application/wasm" } });
    } catch (error) {
      fail(error); // Pyodide would wait for ever.
      throw error;
    }
  };
}

async function load(folder) {
  watchDownloads();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(folder + name)),
  );
  const program = fetch("kenken_cp.zip").then((response) => response.arrayBuffer());
  pyodide = await loadPyodide({ indexURL: folder, createPyodideModule });
  pyodide.unpackArchive(await program, "zip");
  answerPage = pyodide.pyimport("kenken_cp.api.requests.browser").answer_page;
  return {};
}

function answer({ name, query, bytes }) {
  const body = pyodide.toPy(new Uint8Array(bytes));
  const reply = answerPage(name, query, body);
  const [content, type, headers, status] = reply.toJs();
  for (const proxy of [body, reply]) proxy.destroy();
  return { content, type, headers, status };
}

function fail(error) {
  console.warn(error);
  postMessage({ error: String(error) });
}

onmessage = async ({ data }) => {
  try {
    postMessage(data.folder ? await load(data.folder) : answer(data));
  } catch (error) {
    fail(error);
  }
};
