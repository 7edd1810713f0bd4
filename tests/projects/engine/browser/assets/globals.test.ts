import { _decorator, game, sys } from 'cc';
import { Case, frames, same } from './checks';

@_decorator.ccclass('Globals')
export class Globals extends Case {
    async run() {
        const keys: string[] = [];
        document.addEventListener('keydown', (event) => keys.push(`${event.code} ${event.key}`));
        window.addEventListener('keyup', (event) => keys.push(`up ${event.keyCode}`));
        await this.platform();
        await this.text();
        this.addresses();
        this.data();
        await this.network();
        await frames(20);
        same(keys, ['KeyA a', 'up 65', 'ArrowLeft ArrowLeft']);
    }

    async platform() {
        same([CC_EDITOR, CC_DEBUG, CC_JSB, CC_PREVIEW], [false, true, false, true]);
        same([typeof wx, typeof tt, typeof jsb], ['undefined', 'undefined', 'undefined']);
        same(
            [navigator.userAgent.indexOf('Android'), location.search, document.hidden],
            [-1, '', false],
        );
        same([typeof Animation, typeof Touch, name, event], ['function', 'function', '', undefined]);
        same(game.canvas instanceof HTMLCanvasElement, true);
        const box = document.body.appendChild(document.createElement('div'));
        box.id = 'box';
        box.classList.add('wide');
        same(document.getElementById('box') === box, true);
        same(document.getElementById('some-sdk'), null);
        const sdk = Object.assign(document.createElement('script'), { src: 'sdk.js' });
        const [first] = document.getElementsByTagName('script');
        first.parentNode.insertBefore(sdk, first);
        await new Promise((failed) => sdk.addEventListener('error', failed));

        localStorage.best = 5;
        same([sys.localStorage.getItem('best'), sessionStorage.getItem('best')], ['5', null]);
        cc.log = () => 'replaced';
        same([cc.log(), cc.v2(1, 2).y, cc.notInTheEngine], ['replaced', 2, undefined]);
    }

    async text() {
        const bytes = new TextEncoder().encode('aé€😀');
        same([...bytes], [0x61, 0xc3, 0xa9, 0xe2, 0x82, 0xac, 0xf0, 0x9f, 0x98, 0x80]);
        const decoder = new TextDecoder();
        same(decoder.decode(bytes.subarray(0, 4), { stream: true }), 'aé');
        same(decoder.decode(bytes.subarray(4)), '€😀');
        same(decoder.decode(Uint8Array.of(0xff, 0xe2, 0x82, 0x41)), '\ufffd\ufffdA');
        same([await new Blob(['a', bytes.buffer]).text(), atob(btoa('hi'))], ['aaé€😀', 'hi']);
        same(new Intl.NumberFormat('en-US').format(-1234567.5), '-1,234,567.5');
    }

    addresses() {
        const url = new URL('../c d?x=1&y=a+b#top', 'https://Example.com:443/a/b/page');
        same(
            [url.href, url.origin],
            ['https://example.com/a/c%20d?x=1&y=a+b#top', 'https://example.com'],
        );
        same(url.searchParams.get('y'), 'a b');
        url.searchParams.set('x', 'é&');
        same(url.search, '?x=%C3%A9%26&y=a+b');
        same([URL.canParse('no scheme'), `${new URLSearchParams({ a: '1' })}`], [false, 'a=1']);
    }

    data() {
        const original = { list: [1], map: new Map([['k', { n: 1 }]]), self: {} };
        original.self = original;
        const copy = structuredClone(original);
        same(
            [copy.self === copy, copy.list === original.list, copy.map.get('k')],
            [true, false, { n: 1 }],
        );
        same(
            /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(
                crypto.randomUUID(),
            ),
            true,
        );
    }

    /** These are our own stand-ins, which reach nothing. */
    async network() {
        const heard: string[] = [];
        fetch('/scores').catch((problem) => heard.push(problem.name));
        const request = new XMLHttpRequest();
        request.onerror = () => heard.push(`request ${request.readyState} ${request.status}`);
        request.open('GET', '/scores');
        request.send();
        const socket = new WebSocket('ws://game.invalid');
        socket.addEventListener('close', (event) => heard.push(`socket ${event.code}`));
        same(heard, []);
        await frames(2);
        same(
            [heard, socket.readyState],
            [['TypeError', 'request 4 0', 'socket 1006'], WebSocket.CLOSED],
        );
    }
}
