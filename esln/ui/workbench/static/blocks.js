// The server's HTML, a block at a time. Only blocks that changed are replaced.

class Blocks {
  constructor(root) {
    this.root = root;
    this.nodes = new Map();
    this.held = new Map();
  }

  update(parts) {
    for (const [name, html] of named(parts, "block:")) this.fill(name, html);
    for (const [name, order] of named(parts, "pane:")) {
      const pane = this.root.querySelector(`[data-pane="${name}"]`);
      const wanted = new Set(order.map((block) => this.nodes.get(block)));
      const gone = [...pane.children].filter((node) => !wanted.has(node));
      if (gone.length === pane.children.length) pane.scrollTop = 0;
      for (const node of gone) {
        node.remove();
        this.nodes.delete(node.dataset.block);
      }
      [...wanted].forEach((node, index) => {
        if (pane.children[index] !== node) pane.insertBefore(node, pane.children[index] ?? null);
      });
    }
  }

  fill(name, html) {
    if (!this.nodes.has(name)) {
      const node = document.createElement("div");
      node.dataset.block = name;
      this.nodes.set(name, node);
    }
    const node = this.nodes.get(name);
    const active = this.root.activeElement;
    // What someone is typing in stays until they leave it.
    if (active?.matches("input[type=text]") && node.contains(active)) {
      this.held.set(name, html);
      return;
    }
    this.held.delete(name);
    node.innerHTML = html;
    node.querySelector("[data-grab]") && setTimeout(() => node.querySelector("[data-grab]")?.focus());
  }

  release() {
    for (const [name, html] of [...this.held]) {
      if (this.nodes.has(name)) this.fill(name, html.replace("data-grab", ""));
    }
  }
}

function named(parts, prefix) {
  return Object.entries(parts)
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]) => [name.slice(prefix.length), value]);
}
