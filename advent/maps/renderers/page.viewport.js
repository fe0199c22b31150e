/** Pans and zooms an SVG element by pointer, wheel and keyboard. */
class Viewport {
  static MAX_SCALE = 4;
  static DRAG_THRESHOLD = 6; // pixels that a pointer may move during a click
  static KEY_STEP = 80;

  #pointers = new Map();
  #dragDistance = 0;
  #center = { x: 0, y: 0 }; // in the coordinates of the SVG element
  #scale = 1; // pixels for each unit of those coordinates
  #isFitted = true;

  constructor(container) {
    this.container = container;
    this.svg = container.querySelector("svg");
    this.extent = DOMRect.fromRect(this.svg.viewBox.baseVal);
    container.addEventListener("pointerdown", (event) => this.#addPointer(event));
    addEventListener("pointermove", (event) => this.#movePointer(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
    container.addEventListener("click", (event) => this.#cancelClickAfterDrag(event), { capture: true });
    container.addEventListener("dragstart", (event) => event.preventDefault());
    container.addEventListener("wheel", (event) => this.#handleWheel(event), { passive: false });
    container.addEventListener("keydown", (event) => this.#handleKey(event));
    container.addEventListener("focusin", ({ target }) => {
      if (target !== container && target.matches(":focus-visible")) this.showElements([target], this.#scale);
    });
    new ResizeObserver(() => (this.#isFitted ? this.showAll() : this.#updateViewBox())).observe(container);
    this.showAll();
  }

  get scale() {
    return this.#scale;
  }

  showAll() {
    this.#showRectangle(this.extent, this.#computeFittingScale(this.extent));
    this.#isFitted = true;
  }

  /** Centers `elements` at `maxScale`, or at a smaller scale if they do not fit. */
  showElements(elements, maxScale) {
    const corners = elements.map((element) => element.getBoundingClientRect())
      .flatMap((box) => [this.#toMapPoint(box.left, box.top), this.#toMapPoint(box.right, box.bottom)]);
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const rectangle = new DOMRect(x, y, Math.max(...xs) - x, Math.max(...ys) - y);
    this.#showRectangle(rectangle, Math.min(maxScale, 0.9 * this.#computeFittingScale(rectangle)));
  }

  /** Multiplies the scale by `factor`, while `anchor` stays at the same pixel. */
  zoomView(factor, anchor = this.#center) {
    const minScale = Math.min(this.#computeFittingScale(this.extent), 1) / 2;
    const scale = Math.min(Math.max(this.#scale * factor, minScale), Viewport.MAX_SCALE);
    const ratio = this.#scale / scale;
    const { x, y } = this.#center;
    this.#center = { x: anchor.x + (x - anchor.x) * ratio, y: anchor.y + (y - anchor.y) * ratio };
    this.#scale = scale;
    this.#updateViewBox();
  }

  #panView(right, down) {
    const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
    this.#center = {
      x: clamp(this.#center.x + right / this.#scale, this.extent.left, this.extent.right),
      y: clamp(this.#center.y + down / this.#scale, this.extent.top, this.extent.bottom),
    };
    this.#updateViewBox();
  }

  #computeFittingScale({ width, height }) {
    return Math.min(this.container.clientWidth / width, this.container.clientHeight / height) || 1;
  }

  #showRectangle({ x, y, width, height }, scale) {
    this.#center = { x: x + width / 2, y: y + height / 2 };
    this.#scale = scale;
    this.#updateViewBox();
  }

  #updateViewBox() {
    const [width, height] = [this.container.clientWidth / this.#scale, this.container.clientHeight / this.#scale];
    this.svg.setAttribute("viewBox", [this.#center.x - width / 2, this.#center.y - height / 2, width, height].join(" "));
    this.#isFitted = false;
  }

  #toMapPoint(x, y) {
    return new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  #addPointer(event) {
    if (event.button) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#dragDistance = event.isPrimary ? 0 : Infinity;
    this.#pointers.set(event.pointerId, event);
  }

  #movePointer(event) {
    const previous = this.#pointers.get(event.pointerId);
    if (!previous || !event.buttons) return;
    const measureDistance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== previous);
    const pointerCount = other ? 2 : 1;
    this.#pointers.set(event.pointerId, event);
    this.#dragDistance += measureDistance(event, previous);
    this.#panView((previous.clientX - event.clientX) / pointerCount, (previous.clientY - event.clientY) / pointerCount);
    if (other && measureDistance(previous, other)) {
      const midpoint = this.#toMapPoint((event.clientX + other.clientX) / 2, (event.clientY + other.clientY) / 2);
      this.zoomView(measureDistance(event, other) / measureDistance(previous, other), midpoint);
    }
  }

  #cancelClickAfterDrag(event) {
    if (event.detail && this.#dragDistance > Viewport.DRAG_THRESHOLD) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  #handleWheel(event) {
    event.preventDefault();
    const pixelsPerDoubling = event.ctrlKey ? 100 : 350; // a touchpad pinch is a wheel event with `ctrlKey`
    this.zoomView(2 ** (-event.deltaY / pixelsPerDoubling), this.#toMapPoint(event.clientX, event.clientY));
  }

  #handleKey(event) {
    const action = {
      ArrowLeft: () => this.#panView(-Viewport.KEY_STEP, 0),
      ArrowRight: () => this.#panView(Viewport.KEY_STEP, 0),
      ArrowUp: () => this.#panView(0, -Viewport.KEY_STEP),
      ArrowDown: () => this.#panView(0, Viewport.KEY_STEP),
      "+": () => this.zoomView(1.25),
      "=": () => this.zoomView(1.25),
      "-": () => this.zoomView(0.8),
      0: () => this.showAll(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
