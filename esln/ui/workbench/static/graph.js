// The pyvis graph. It is updated by differences, so zoom and positions survive every change.

const GLOW = { selected: "#2563eb", lit: "#f59e0b" };
const LARGEST_SCALE = 1.05;

class Graph {
  constructor(element, options, send, onDrawing) {
    Object.assign(this, { element, send, onDrawing, selected: [], lit: [], drawn: new Map() });
    this.nodes = new vis.DataSet();
    this.edges = new vis.DataSet();
    // vis insists on a second parameter. It stays uncalled, since the server adds the edge.
    const manipulation = { enabled: false, addEdge: (edge, _add) => this.linked(edge) };
    this.network = new vis.Network(element, this, { ...options, manipulation });
    this.network.on("click", (click) => {
      const { shiftKey, ctrlKey, metaKey } = click.event.srcEvent;
      const focus = this.under(click.pointer.DOM);
      if (focus) send({ do: "Look", focus, pick: shiftKey || ctrlKey || metaKey });
    });
    this.network.on("doubleClick", (click) => {
      const focus = this.under(click.pointer.DOM);
      if (focus && focus.kind !== "link") send({ do: "Expand", focus });
    });
    this.network.on("zoom", () => (this.steered = true));
    this.network.on("dragEnd", ({ nodes }) => {
      this.steered = true;
      for (const node of nodes.filter((id) => this.drawn.has(id))) {
        send({ do: "Drag", node, ...this.network.getPosition(node) });
      }
    });
    this.network.on("beforeDrawing", (canvas) => this.underlay(canvas));
  }

  under(point) {
    const node = this.network.getNodeAt(point);
    const edge = node === undefined ? this.network.getEdgeAt(point) : undefined;
    if (node === undefined && edge === undefined) return undefined;
    return (node === undefined ? this.edges.get(edge) : this.nodes.get(node))?.shows;
  }

  update({ nodes, edges, selected, pending, follows }) {
    Object.assign(this, { selected, pending });
    const kept = new Set([...nodes, ...edges].map((item) => item.id));
    const gone = [...this.drawn.keys()].filter((id) => !kept.has(id));
    gone.forEach((id) => this.drawn.delete(id));
    this.edges.remove(gone);
    this.nodes.remove(gone);
    this.nodes.update(nodes.filter((node) => this.changed(node)));
    this.edges.update(edges.filter((edge) => this.changed(edge)));
    this.network.redraw();
    // A graph that follows the summary keeps all of it in sight, until the user takes over.
    if (follows && !this.steered) this.reveal(this.nodes.getIds());
  }

  changed(item) {
    const [before, now] = [this.drawn.get(item.id), JSON.stringify(item)];
    this.drawn.set(item.id, now);
    return before !== now;
  }

  fit() {
    this.steered = false;
    this.network.redraw();
    this.network.fit({ maxZoomLevel: LARGEST_SCALE });
  }

  // Bring what is selected into sight. A zoom that the user chose is kept, and the pan is the least.
  reveal(ids = this.selected) {
    const places = ids.filter((id) => this.drawn.has(id)).map((id) => this.network.getPosition(id));
    const points = places.map((point) => this.network.canvasToDOM(point));
    const overhang = (axis, size, margin) => {
      const values = points.map((point) => point[axis]);
      return Math.min(Math.min(...values) - margin, 0) || Math.max(Math.max(...values) - size + margin, 0);
    };
    const [x, y] = [overhang("x", this.element.clientWidth, 45), overhang("y", this.element.clientHeight, 22)];
    if (!x && !y) return;
    if (!this.steered) return this.fit();
    const [centre, scale] = [this.network.getViewPosition(), this.network.getScale()];
    this.network.moveTo({ position: { x: centre.x + (1.3 * x) / scale, y: centre.y + (1.3 * y) / scale } });
  }

  light(ids) {
    this.lit = ids;
    this.network.redraw();
  }

  underlay(canvas) {
    for (const [state, colour] of Object.entries(GLOW)) {
      for (const id of this[state].filter((id) => this.drawn.has(id))) {
        const box = this.network.getBoundingBox(id);
        canvas.fillStyle = `${colour}70`;
        canvas.beginPath();
        canvas.roundRect(box.left - 3, box.top - 3, box.right - box.left + 6, box.bottom - box.top + 6, 12);
        canvas.fill();
      }
    }
    if (this.pending && this.selected.every((id) => this.drawn.has(id))) {
      canvas.save();
      Object.assign(canvas, { strokeStyle: GLOW.selected, lineWidth: 3 });
      canvas.setLineDash([3, 5]);
      canvas.beginPath();
      for (const { x, y } of this.selected.map((id) => this.network.getPosition(id))) canvas.lineTo(x, y);
      canvas.stroke();
      canvas.restore();
    }
  }

  draw(on) {
    if (on === Boolean(this.drawing)) return;
    this.drawing = on;
    if (on) this.network.addEdgeMode();
    else this.network.disableEditMode();
    this.onDrawing(on);
  }

  linked({ from, to }) {
    const [source, target] = [from, to].map((id) => this.nodes.get(id)?.shows);
    if (from === to || source?.kind !== "event" || target?.kind !== "event") return;
    setTimeout(() => this.draw(false));
    this.send({ do: "Look", focus: { kind: "link", span: source.span, target: target.span, whole: true } });
  }
}
