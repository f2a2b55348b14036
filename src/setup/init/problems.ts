import { invalid, type Problem } from '../../core/index.js';
import { HOSTS } from './hosts.js';

export function unknownAgent(name: string): Problem {
  return invalid(`There is no agent ${name}.`, `Give --agent one of: ${HOSTS.map((host) => host.name).join(', ')}.`);
}

export function unusableFile(file: string, fault: string): Problem {
  return invalid(`${file} ${fault}, so nothing was changed.`, 'Correct that file, and run the command again.');
}

export function noProject(folder: string): Problem {
  return invalid(`${folder} holds your whole home, so it is no project.`, "Run it in the project's own folder.");
}

export function noRepository(folder: string): Problem {
  return invalid(`${folder} is not in a project's git repository.`, 'Run it inside one, or leave --repo out.');
}
