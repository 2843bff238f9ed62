/** The part of anywidget's model that the views use. */
interface Model {
  // biome-ignore lint/suspicious/noExplicitAny: each view gives its own traits a type
  get(name: string): any;
  // biome-ignore lint/suspicious/noExplicitAny: the arguments depend on the event
  on(event: string, callback: (...args: any[]) => void): void;
  send(message: object): void;
}

interface Host {
  getWidget(reference: string): Promise<{ exports: { mount(part: Part): void } }>;
}

/** What anywidget gives a view's `render`. */
interface Part {
  model: Model;
  el: HTMLElement;
  signal: AbortSignal;
  host: Host;
}

type Packed = Record<string, ["text", string] | ["f4" | "f8", DataView]>;
type Columns = Record<string, Float32Array | Float64Array | string[]>;

interface PackedTable {
  columns: Packed;
  failures?: string[];
}

interface Table {
  columns: Columns;
  failures: string[];
}

/** The values at the current threshold. */
interface Row {
  number(column: string): number;
  text(column: string): string;
}

/** What a kind of view does. `draw` gets null while the kernel has yet to count. */
interface Renderer<Spec> {
  update(spec: Spec): void;
  draw?(row: Row | null): void;
}

interface Reply {
  id: string;
  // biome-ignore lint/suspicious/noExplicitAny: each action has its own result
  result?: any;
  error?: string;
}

type Cell = "tp" | "fp" | "fn" | "tn";
type Style = "percent" | "number" | "count";

interface AxisSpec {
  label: string;
  wide: [number, string][];
  narrow: [number, string][];
}

interface SeriesSpec {
  label: string;
  colour: string | null;
  shape: string;
}

/** noUiSlider, which ipywidgets' slider is made of. */
interface NoUiSlider {
  on(event: string, callback: (values: number[]) => void): void;
  get(): number;
  set(value: number, fireSetEvent: boolean): void;
}
