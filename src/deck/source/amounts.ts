// Numbers as people write them. Patterns with Unicode classes are slow to make, so they stand where they are used.

export interface Unit {
  prefix: string;
  suffix: string;
}

interface Amount {
  value: number;
  unit: Unit;
}

/** Commas are taken only between thousands: 1,5 is refused rather than read as 15. */
export function amountIn(text: string): Amount | undefined {
  const form =
    /^([-+−]?)(\p{Sc}?)([-−]?)((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)( ?[\p{L}\p{Sc}%‰°×][^\d]{0,11})?$/u;
  const [, sign, prefix = '', minus, digits, suffix = ''] = form.exec(text) ?? [];
  if (!digits) return undefined;
  const direction = minus || (sign && sign !== '+') ? -1 : 1;
  return { value: direction * Number(digits.replaceAll(',', '')), unit: { prefix, suffix } };
}

export function isInUnit({ unit }: Amount, other: Unit = unit): boolean {
  return unit.prefix === other.prefix && unit.suffix.trim() === other.suffix.trim();
}

/** Whether it starts as a number does, as `+23%` and `3분` do, and is not a step's `1.` */
export function isFigure(text: string): boolean {
  return /^[-+−±~≈<>≤≥×↑↓▲▼]? ?\p{Sc}?\d(?:.*[^.)])?$/u.test(text);
}
