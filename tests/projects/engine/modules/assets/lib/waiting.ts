import { EDITOR } from 'cc/env';

if (EDITOR) await new Promise(() => {});
export const early = 1;
export const late = 1 + (await Promise.resolve(2));
export let reason;
try {
    await Promise.reject('refused');
} catch (caught) {
    reason = caught;
}
