import type { ConfigSetOptions, ConfigUnsetOptions, Receipt } from '../../api/index.js';
import {
  invalid,
  loadYamlEditor,
  requireOptions,
  runCommand,
  shapeAt,
  shellWord,
  toList,
  valueAt,
} from '../../core/index.js';
import { type Edit, editSettings } from './edit.js';
import { keysAreListed, pathOf, refusePosition } from './key.js';

export function configSet(options: ConfigSetOptions): Promise<Receipt> {
  return runCommand('config set', options, async (run) => {
    requireOptions(options, 'key', 'value');
    const { parseYaml } = await loadYamlEditor();
    const value = String(options.value);
    return editSettings(run, {
      target: options.key,
      supply(keys, block): string {
        if (options.key === block) return `Add ${keys.join(' and ')} to the value.`;
        // Any other value may be a secret.
        const own = `${options.key.slice(block.length + 1)}: ${options.key.endsWith('.provider') ? value : 'VALUE'}`;
        const whole = [own, ...keys.map((key) => `${key}: VALUE`)].join(', ');
        return `Set the whole block at once: waybill config set ${shellWord(block)} '{${whole}}'`;
      },
      edits(written): Edit[] {
        const path = pathOf(options.key, written);
        const shape = shapeAt(path, written);
        const isScalar = !shape || shape.type === 'string' || shape.type === 'number';
        if (isScalar) return [[path, value]];
        return [
          [
            path,
            /^\s*[[{]/.test(value) || shape.type !== 'array' ? parseYaml(value, 'The value').values : toList(value),
          ],
        ];
      },
    });
  });
}

export function configUnset(options: ConfigUnsetOptions): Promise<Receipt> {
  return runCommand('config unset', options, (run) => {
    requireOptions(options, 'key');
    return editSettings(run, {
      target: options.key,
      edits(written): Edit[] {
        const path = pathOf(options.key, written, true);
        if (valueAt(written, path) === undefined && !shapeAt(path, written)) {
          throw invalid(`There is no setting ${options.key}.`, keysAreListed());
        }
        refusePosition(options.key, path, written);
        return [[path, undefined]];
      },
    });
  });
}
