export type ChartType = 'bar' | 'column' | 'line' | 'pie';

export interface Series {
  name: string;
  /** One for each category. `null` leaves a gap. */
  values: readonly (number | null)[];
}

/** A chart whose data can be edited in PowerPoint. */
export interface Chart {
  kind: 'chart';
  /** A `column` chart whose labels do not fit side by side becomes a `bar` chart. */
  type: ChartType;
  categories: readonly string[];
  /** Up to six. A pie has one. */
  series: readonly Series[];
  /** For bars and columns. */
  stacked?: boolean;
  title?: string;
  /** What the categories are, such as "Quarter". */
  categoryTitle?: string;
  /** Written before each number, such as "$". */
  prefix?: string;
  /** Written after each number, such as "%". */
  suffix?: string;
  /** Default: the chart's type, title and series. */
  alt?: string;
  /** The line of your own source that this came from. */
  line?: number;
}
