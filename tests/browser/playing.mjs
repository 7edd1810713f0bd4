// Playing a game that we know nothing of: it taps, drags, holds keys and presses Start.

export async function playAtRandom(page, seconds) {
    const end = Date.now() + seconds * 1000;
    const canvas = await page.locator('canvas').first().boundingBox();
    const { width, height } = page.viewportSize();
    const within = (x, y) => [
        Math.min(width - 1, Math.max(0, canvas.x + x * canvas.width)),
        Math.min(height - 1, Math.max(0, canvas.y + y * canvas.height)),
    ];
    for (let turn = 0; Date.now() < end; turn++) {
        if (turn % 4 === 0) await page.evaluate(() => window.rig.pressStart()).catch(() => {});
        const x = 0.5 + 0.3 * Math.sin(turn);
        await page.mouse.move(...within(x, 0.6));
        await page.mouse.down();
        if (turn % 2) await page.mouse.move(...within(1 - x, 0.35), { steps: 3 });
        await page.mouse.up();
        await page.keyboard.down('d');
        await page.waitForTimeout(900);
        if (turn % 4 === 3) await page.keyboard.up('d');
    }
}
