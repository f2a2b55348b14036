import { expect } from 'vitest';
import { scratchHome } from '../support/home.js';

/** A conversation with Claude Code, played to the built hook. Commands in it are text, and are never run. */
export function conversation(user = scratchHome(), session_id = 'one', env = user.env) {
  async function fire(hook_event_name, fields = {}) {
    const input = JSON.stringify({ session_id, cwd: user.dir, hook_event_name, ...fields });
    const { code, stdout, stderr } = await user.launch(['hook'], { input, env }).ended;
    expect(code === 2 ? stdout : stderr).toBe('');
    expect([0, 2]).toContain(code);
    return {
      ...(code === 2 && { block: stderr }),
      ...(stdout && { context: JSON.parse(stdout).hookSpecificOutput.additionalContext }),
    };
  }
  return {
    ...user,
    fire,
    prompt: (prompt, fields = {}) => fire('UserPromptSubmit', { prompt, ...fields }),
    shell: (command, fields = {}) => fire('PreToolUse', { tool_name: 'Bash', tool_input: { command }, ...fields }),
    stop: (last_assistant_message = '', fields = {}) =>
      fire('Stop', { last_assistant_message, stop_hook_active: false, ...fields }),
  };
}
