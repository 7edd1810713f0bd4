// Prints `src/surface/table.ts`, given the folder of the package @cocos/creator-types.

import { readFileSync } from 'node:fs';
import { Declarations } from './declarations.mjs';
import { Entries } from './entries.mjs';

const folder = process.argv[2];
const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
const path = `${folder}/engine/cc.d.ts`;
const { byName } = new Entries(new Declarations(path, readFileSync(path, 'utf8')));

const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
const words = (members: Map<string, string>): string =>
    [...members].map(([member, rest]) => `${member}:${rest}`).join(' ');

const lines = [
    `// The names that the engine has, from Cocos's npm package ${name} ${version} (${license}).`,
    '// Do not edit: `sh assets/cc/check.sh --write` writes it. `entries.ts` describes its form.',
    '',
    "import type { Row } from './entries';",
    '',
    '// prettier-ignore',
    'export const TABLE: Record<string, Row> = {',
];
for (const [key, { form, base, statics, members }] of byName) {
    const row = [form, base, words(statics), words(members)];
    lines.push(`    ${quoted(key)}: [${row.map(quoted).join(', ')}],`);
}
lines.push('};');
console.log(lines.join('\n'));
