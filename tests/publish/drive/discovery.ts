import { readFileSync } from 'node:fs';

const document = process.env.DRIVE_DISCOVERY && JSON.parse(readFileSync(process.env.DRIVE_DISCOVERY, 'utf8'));
const TYPES = { integer: 'number' };

/** With DRIVE_DISCOVERY set: how an exchange departs from Google's own description of Drive. */
export function departures({ name, method, path, query, body, fields, reply }) {
  if (!document) return [];
  const [resource, verb] = name.split('.');
  const spec = document.resources[resource].methods[verb];
  const paths = [`/${document.servicePath}${spec.path}`, spec.mediaUpload?.protocols.simple.path];
  const faults = [];
  if (
    spec.httpMethod !== method ||
    !paths.some((form) => form && new RegExp(`^${form.replace(/\{\w+\}/g, '[^/]+')}$`).test(path))
  ) {
    faults.push(`${method} ${path}`);
  }
  const parameters = { ...document.parameters, ...spec.parameters };
  for (const [key, value] of Object.entries(query)) {
    const { type, deprecated, maximum } = parameters[key] ?? {};
    const fits = {
      string: true,
      boolean: /^(true|false)$/.test(value),
      integer: /^\d+$/.test(value) && !(Number(value) > Number(maximum)),
    }[type];
    if (!fits || deprecated) faults.push(`parameter ${key}`);
  }
  for (const [key, { required, location }] of Object.entries(parameters)) {
    if (required && location === 'query' && !(key in query)) faults.push(`no parameter ${key}`);
  }

  function check(value, given, at, namesOnly) {
    const schema = given?.$ref ? document.schemas[given.$ref] : given;
    if (value === undefined || (namesOnly && schema && value === true)) return;
    if (!schema) faults.push(`unknown ${at}`);
    else if (schema.type === 'array')
      for (const entry of namesOnly ? [value] : value) check(entry, schema.items, at, namesOnly);
    else if (typeof value !== (TYPES[schema.type] ?? schema.type)) faults.push(`type of ${at}`);
    else if (schema.type === 'object') {
      for (const [key, inner] of Object.entries(value))
        check(inner, schema.properties?.[key] ?? schema.additionalProperties, `${at}.${key}`, namesOnly);
    }
  }
  check(body, spec.request, 'request');
  check(fields, spec.response, 'fields', true);
  check(reply, spec.response, 'reply');
  return faults.map((fault) => `${name}: ${fault}`);
}
