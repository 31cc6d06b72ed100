// A JupyterLab extension for the browser edition. It does for the page what a server would do.

(() => {
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const NOTICE = "Your work is saved only in this browser.";
  const here = document.currentScript.src;
  let shared; // JupyterLab's own modules
  const sharedModule = async (name) => (await Object.values(shared[name])[0].get())();
  const updates = import(new URL("updates.js", here));

  // JupyterLite would take its list of lessons from the browser's cache, and so miss a new one.
  fetch(new URL("../../api/contents/all.json", here), { cache: "no-cache" }).then((list) => list.text());

  // As saving.py does: no widget outlives the page, so keep only the picture beside it.
  function savePictures(contents) {
    const save = contents.save.bind(contents);
    contents.save = (path, model) => {
      if (model?.type !== "notebook") return save(path, model);
      const copy = structuredClone(model);
      for (const { data, metadata } of copy.content?.cells?.flatMap((cell) => cell.outputs ?? []) ?? []) {
        delete data?.[WIDGET_VIEW];
        delete metadata?.gridlib_board;
      }
      return save(path, copy);
    };
  }

  function updateOnOpening(contents) {
    const get = contents.get.bind(contents);
    contents.get = async (path, options) => {
      if (options?.type !== "notebook" || !options.content) return get(path, options);
      const { openUpdated } = await updates;
      return openUpdated(contents, path, () => get(path, options));
    };
  }

  // A save that begins during the autosave would take it for someone else's: "File Changed".
  const queued = new WeakSet();
  function saveInTurn(context) {
    if (queued.has(context)) return;
    queued.add(context);
    const save = context.save.bind(context);
    let last = Promise.resolve();
    context.save = () => (last = last.then(save, save));
  }

  // One slow save puts off the next autosave tenfold, so a verdict does not wait for it.
  const saveSoon = new WeakMap();
  function saveAfterCell(panel) {
    clearTimeout(saveSoon.get(panel));
    saveSoon.set(panel, setTimeout(() => panel.context.model?.dirty && panel.context.save(), 50));
  }

  // Nothing can interrupt Python here. If the cell runs on, offer what does stop it.
  function offerRestart(app) {
    app.commands.commandExecuted.connect((_, { id }) => {
      if (id !== "notebook:interrupt-kernel") return;
      const kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
      setTimeout(() => kernel?.status === "busy" && app.commands.execute("notebook:restart-kernel"), 1000);
    });
  }

  // When a cell fails, JupyterLite drops all the messages behind it, and a board would wait for its
  // answer for ever. Messages are taken in order, so one that has been overtaken is sent again.
  function resendDropped(_, { newValue: kernel }) {
    const waiting = [];
    kernel?.anyMessage.connect((_, { msg, direction }) => {
      if (direction === "send") return waiting.push(msg);
      const taken = waiting.findIndex(({ header }) => header.msg_id === msg.parent_header?.msg_id);
      for (const dropped of waiting.splice(0, taken + 1).slice(0, -1)) {
        if (dropped.header.msg_type === "comm_msg") kernel._sendMessage(dropped);
      }
      if (msg.content.status === "error") kernel.requestKernelInfo(); // something to overtake them
    });
  }

  // The address names the lesson in view, so that a reload opens it again.
  function follow(_, { newValue: panel }) {
    if (!panel?.context) return;
    saveInTurn(panel.context);
    if (!panel.sessionContext) return; // it is a file in the editor
    panel.sessionContext.kernelChanged.connect(resendDropped);
    setTimeout(() => history.replaceState(null, "", `?path=${encodeURIComponent(panel.context.path)}`));
  }

  async function showNotice(app) {
    const { Widget } = await sharedModule("@lumino/widgets");
    const { download } = await import(new URL("download.js", here));
    const notice = Object.assign(new Widget(), { id: "gridlib-notice" });
    notice.node.style.cssText = "margin: 0 8px 0 auto; display: flex; gap: 8px; align-items: center; white-space: nowrap";
    notice.node.innerHTML = `${NOTICE}<button class="jupyter-button mod-primary" style="height: 22px; line-height: 22px">Download my work</button>`;
    notice.node.lastChild.onclick = () => download(app).catch((error) => alert(`Nothing was downloaded. ${error}`));
    app.shell.add(notice, "top", { rank: 1000 });
  }

  async function activate(app) {
    const { contents } = app.serviceManager;
    savePictures(contents);
    updateOnOpening(contents);
    offerRestart(app);
    app.shell.currentChanged.connect(follow);
    const { NotebookActions } = await sharedModule("@jupyterlab/notebook");
    NotebookActions.executed.connect((_, { notebook }) => saveAfterCell(notebook.parent));
    await showNotice(app);
  }

  // This is all that JupyterLab asks of a built extension, so none of its build tools are needed.
  (window._JUPYTERLAB ??= {}).gridlib = {
    init: (modules) => (shared = modules),
    get: async () => () => ({ id: "gridlib:page", autoStart: true, activate }),
  };
})();
