// Shows the server's frames, and turns what the user does into commands.

const PAUSE_MS = 500;
const POLL_MS = 250;

class Workbench {
  constructor(root, subject) {
    this.root = root;
    this.subject = subject;
    this.element = root.querySelector(".workbench");
    this.blocks = new Blocks(root);
    this.outbox = Outbox.for(subject);
    this.outbox.onChange = (waiting, unsaved) => this.showSaving(waiting, unsaved);
    this.postponed = [];
    this.listening = new AbortController();
    const listen = (target, type, handler, capture = false) =>
      target.addEventListener(type, handler.bind(this), { capture, signal: this.listening.signal });
    listen(this.element, "click", this.onClick);
    listen(this.element, "change", this.onChange);
    listen(this.element, "input", (event) => event.target.matches("[data-live]") && this.onChange(event));
    listen(this.element, "focusout", () => setTimeout(() => this.blocks.release(), 250));
    listen(this.element, "mouseover", this.onHover);
    listen(this.element, "mouseleave", this.onHover);
    listen(this.find('[data-pane="text"]'), "mousedown", (event) => (this.selecting = event));
    listen(document, "mouseup", this.onRelease);
    listen(document, "keydown", this.onKey);
    listen(document, "click", this.onLeave, true);
    listen(window, "beforeunload", (event) => this.typing() && event.preventDefault());
    this.element.workbench = this;
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  send(command) {
    clearTimeout(this.pause);
    [this.gap, this.sentAt] = [Date.now() - (this.sentAt ?? 0), Date.now()];
    this.outbox.send(command, this.frame.version);
  }

  show(data) {
    if (data === this.data) return;
    // Replacing the text under the mouse would move the start of the selection.
    if (this.selecting) return void this.postponed.push(data);
    const [frame, previous] = [JSON.parse(data), this.frame];
    this.data = data;
    if (frame.after !== null && frame.after !== previous?.number) {
      this.outbox.post({ lost: true });
      return;
    }
    this.frame = frame;
    this.element.dataset.layout = frame.layout;
    this.element.classList.toggle("behind", frame.behind);
    this.blocks.update(frame.parts);
    this.options = frame.parts.options ?? this.options;
    this.graphData = frame.parts.graph ?? this.graphData;
    if (!this.graph) this.startGraph();
    else if (frame.parts.graph) this.graph.update(this.graphData);
    if (previous && frame.fits !== previous.fits) this.graph?.fit();
    else if (frame.jumps !== previous?.jumps || (frame.parts.graph && frame.version === previous.version && !previous.behind)) this.graph?.reveal();
    if (frame.jumps !== previous?.jumps) this.scrollToFocus();
    this.outbox.acknowledge(frame);
    if (!this.outbox.unsaved) {
      if (!this.find(".notice")) this.leavingBy?.click();
      this.leavingBy = null;
    }
    this.awaitSummary(frame.behind ? this.patience() : Object.keys(frame.parts).length ? PAUSE_MS : POLL_MS);
  }

  startGraph() {
    if (this.graph || this.listening.signal.aborted) return;
    if (!window.vis?.Network) return void setTimeout(() => this.startGraph(), 20);
    const onDrawing = (on) => this.element.classList.toggle("drawing", on);
    this.graph = new Graph(this.find(".canvas"), this.options, (command) => this.send(command), onDrawing);
    this.graph.update(this.graphData);
    this.graph.fit();
    this.graph.network.once("resize", () => this.graph.fit());
  }

  // A draft holds up whatever comes next. If the user is quicker than a draft, it waits for a lull.
  patience() {
    const hurried = this.gap < 2 * this.frame.effort + 200;
    return hurried ? Math.max(1.5 * this.gap, POLL_MS) : 0;
  }

  // The draft, and then the solver, are asked for only while the user pauses.
  awaitSummary(delay) {
    clearTimeout(this.pause);
    if ((this.frame.solving || this.frame.behind) && !this.outbox.messages.length) {
      this.pause = setTimeout(() => this.outbox.post({ idle: true }), delay);
    }
  }

  scrollToFocus() {
    const [pane, focus] = [this.find('[data-pane="text"]'), this.find('[data-pane="text"] .focus')];
    this.find('[data-pane="inspector"]').scrollTop = 0;
    if (!focus) return;
    const [outer, inner] = [pane.getBoundingClientRect(), focus.getBoundingClientRect()];
    if (inner.top < outer.top + 20 || inner.bottom > outer.bottom - 40) {
      pane.scrollTop += inner.top - outer.top - outer.height / 3;
    }
  }

  showSaving(waiting, unsaved) {
    this.element.dataset.waiting = waiting;
    const badge = this.find(".unsaved");
    badge.hidden = !unsaved;
    badge.textContent = `${unsaved} not saved yet. Keep this tab open: it sends them once it reaches the app.`;
  }

  onClick(event) {
    const control = event.target.closest("button, [data-command]:not(input, select)");
    if (!control) return;
    const { command, local } = control.dataset;
    if (command) this.send(JSON.parse(command));
    if (local === "draw") this.graph.draw(!this.graph.drawing);
    if (local === "fit") this.graph.fit();
    if (local === "help") this.toggleHelp();
    if (local === "dismiss") control.closest(".notice").remove();
  }

  // A field's value goes to the place in its command that `data-field` names.
  onChange({ target, type }) {
    if (!target.dataset.field || (type === "change" && target.matches("[data-live]"))) return;
    const command = JSON.parse(target.dataset.command);
    const value = target.type === "text" ? target.value : JSON.parse(target.value);
    (command.edit ?? command)[target.dataset.field] = value === "" && "nullable" in target.dataset ? null : value;
    this.send(command);
    if (type === "change") target.blur();
  }

  typing() {
    const field = this.root.activeElement;
    return field?.matches("input[type=text]:not([data-live])") && field.value !== field.defaultValue;
  }

  // A link to another page waits until the edits made here are saved.
  onLeave(event) {
    const link = event.target.closest?.("a[href]");
    if (!link || !this.element.isConnected || !this.outbox.unsaved) return;
    event.preventDefault();
    event.stopPropagation();
    this.leavingBy = link;
  }

  onRelease(event) {
    const pressed = this.selecting;
    this.selecting = null;
    if (pressed) this.onText(event, event.composedPath()[0]);
    this.postponed.splice(0).forEach((data) => this.show(data));
  }

  onText(event, target) {
    if (event.button || target.closest?.("button")) return;
    const pane = this.find('[data-pane="text"]');
    const { article } = pane.querySelector("[data-article]").dataset;
    const modified = event.shiftKey || event.ctrlKey || event.metaKey;
    // Shift also stretches the browser's selection, which is not what a shift-click means here.
    const range = event.shiftKey ? null : selectedRange(this.root, pane);
    const run = pane.contains(target) && target.closest("[data-at]");
    if (range) this.send({ do: "Select", article, ...range, extend: modified });
    else if (run) this.send({ do: "Click", article, offset: offsetAt(run, event.clientX, event.clientY), pick: modified });
    document.getSelection().removeAllRanges();
  }

  onHover({ target }) {
    const lights = target.closest("[data-lights]")?.dataset.lights;
    if (lights === this.lights) return;
    this.lights = lights;
    const { nodes = [], blocks = [], peek } = JSON.parse(lights ?? "{}");
    this.graph?.light(nodes);
    this.element.querySelectorAll(".lit").forEach((node) => node.classList.remove("lit"));
    blocks.forEach((name) => this.blocks.nodes.get(name)?.classList.add("lit"));
    if (!target.closest(".active")) this.find(`[data-peek="${peek}"]`)?.classList.add("lit");
  }

  onKey(event) {
    if (!this.element.isConnected) return this.close();
    const [target] = event.composedPath();
    if (target.matches?.("input, textarea, select, [contenteditable], [role=slider], [role=listbox] *")) {
      if (this.element.contains(target) && ["Escape", "Enter"].includes(event.key)) target.blur();
      return;
    }
    const key = keyName(event);
    if (!key || !this.frame || document.querySelector('[role="dialog"]')) return;
    event.preventDefault();
    if (key === "?" || (key === "escape" && !this.find(".help").hidden)) this.toggleHelp();
    else if ((key === "l" && this.frame.layout === "annotate") || (key === "escape" && this.graph?.drawing)) this.graph.draw(!this.graph.drawing);
    else if (!event.repeat || "jk".includes(key)) this.send({ do: "Key", key });
  }

  toggleHelp() {
    this.find(".help").hidden = !this.find(".help").hidden;
  }

  close() {
    this.listening.abort();
    this.outbox.stop();
    clearTimeout(this.pause);
    this.graph?.network.destroy();
  }
}

function keyName({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key.toLowerCase();
  if (ctrlKey || metaKey) return ["z", "y"].includes(name) ? `ctrl+${shiftKey ? "shift+" : ""}${name}` : null;
  if (/^[?/[\]-]$/.test(key)) return key;
  if (altKey) return null;
  if (code.startsWith("Digit")) return `${shiftKey ? "shift+" : ""}${code.at(-1)}`;
  if (name === "backspace") return "delete";
  return /^([a-z0-9]|escape|delete)$/.test(name) ? name : null;
}

export default function ({ parentElement, data, setStateValue }) {
  const { subject } = JSON.parse(data);
  let workbench = parentElement.querySelector(".workbench").workbench;
  if (workbench?.subject !== subject) {
    workbench?.close();
    parentElement.querySelectorAll("[data-pane]").forEach((pane) => pane.replaceChildren());
    workbench = new Workbench(parentElement, subject);
  }
  workbench.outbox.transmit = (outbox) => workbench.element.isConnected && setStateValue("outbox", outbox);
  workbench.show(data);
}
