// A page that Playwright does not watch. It has the browser copy out every message of a socket,
// which costs more than the probe does.

import { once, EventEmitter } from 'node:events';

/** `scripts` are texts that run before the page's own. */
export async function openUnwatchedPage(browser, address, scripts) {
    const outer = await browser.newBrowserCDPSession();
    const context = await outer.send('Target.createBrowserContext');
    const target = { url: 'about:blank', width: 500, height: 800, ...context };
    const { targetId } = await outer.send('Target.createTarget', target);
    const { sessionId } = await outer.send('Target.attachToTarget', { targetId });

    const replies = new EventEmitter();
    outer.on('Target.receivedMessageFromTarget', ({ message }) => {
        const reply = JSON.parse(message);
        replies.emit(`${reply.id}`, reply);
    });
    let lastId = 0;
    async function send(method, params = {}) {
        const id = ++lastId;
        const replied = once(replies, `${id}`);
        const message = JSON.stringify({ id, method, params });
        await outer.send('Target.sendMessageToTarget', { sessionId, message });
        const [{ result, error }] = await replied;
        if (error || result.exceptionDetails) throw new Error(JSON.stringify(error ?? result));
        return result;
    }

    async function evaluate(work, argument) {
        const expression = `(${work})(${JSON.stringify(argument)})`;
        const options = { expression, awaitPromise: true, returnByValue: true };
        return (await send('Runtime.evaluate', options)).result.value;
    }

    await send('Page.enable');
    for (const source of scripts) await send('Page.addScriptToEvaluateOnNewDocument', { source });
    await send('Page.navigate', { url: address });
    return { evaluate, close: () => outer.send('Target.disposeBrowserContext', context) };
}
