/** Parses a `fields` parameter, such as `a,b(c,d)`, into a tree. */
export function parseFields(text) {
  const stack = [{}];
  for (const [, name, opens] of text.matchAll(/(\w+)(\()?|\)/g)) {
    if (!name) stack.pop();
    else stack.at(-1)[name] = opens ? {} : true;
    if (opens) stack.push(stack.at(-1)[name]);
  }
  return stack[0];
}

/** Keeps only what was asked for, as Drive does. */
export function project(value, fields) {
  if (fields === true || value === undefined) return value;
  if (Array.isArray(value)) return value.map((entry) => project(entry, fields));
  return Object.fromEntries(Object.entries(fields).map(([name, inner]) => [name, project(value[name], inner)]));
}
