// What a trace says that handlers heard, in the form of the rig's own list.

export function heardIn(trace) {
    const nameOf = (collider) =>
        collider
            .replace(/(\[\d+\])?#\d+$/, '')
            .split('/')
            .pop();
    const heard = [];
    const underWay = [];
    for (const record of trace) {
        if (record.type === 'event') underWay.push(record);
        if (record.type !== 'handler' || !record.event) continue;
        const { a, b } = underWay.findLast((event) => event.event === record.event);
        heard.push([record.event, ...[a, b].map(nameOf).sort()]);
    }
    return heard;
}
