// The objects of a group, as scripts get them.

import { Color, Vec2 } from '../math/index';
import { TMXObjectType } from './enums';
import type { GroupRecord, MapRecord, ObjectRecord } from './native';
import { type Properties, propertiesOf } from './properties';

interface Point {
    x: number;
    y: number;
}

export interface TMXObject {
    /** Text, unless the file gives none. */
    id: string | number;
    name: string;
    type: TMXObjectType;
    width: number;
    height: number;
    /** From the bottom left of the group, to a shape's top left or a tile's bottom left. */
    x: number;
    y: number;
    /** The position as the file has it, with y down. */
    offset?: Vec2;
    rotation: number;
    visible: boolean;
    properties?: Properties;
    gid?: number;
    points?: Point[];
    polylinePoints?: Point[];
    text?: string;
    wrap?: boolean;
    color?: Color;
    halign?: number;
    valign?: number;
    pixelsize?: number;
}

/** The members that its kind gives it. A rectangle has none. */
function shapeOf(record: ObjectRecord): Partial<TMXObject> {
    switch (record.kind) {
        case 'ellipse':
            return { type: TMXObjectType.ELLIPSE };
        case 'polygon':
        case 'polyline': {
            const points = record.points.map(([x, y]) => ({ x, y: -y }));
            if (record.kind === 'polygon') return { type: TMXObjectType.POLYGON, points };
            return { type: TMXObjectType.POLYLINE, polylinePoints: points };
        }
        case 'tile':
            return { gid: record.gid, type: TMXObjectType.IMAGE };
        case 'text':
            return {
                type: TMXObjectType.TEXT,
                wrap: record.wraps,
                color: new Color(...record.color),
                halign: record.alignment[0],
                valign: record.alignment[1],
                pixelsize: record.fontSize,
                text: record.text,
            };
        default:
            return {};
    }
}

/** The order matters: an older engine lets a property replace the members that come before it. */
function objectOf(record: ObjectRecord, index: number, mixesProperties: boolean): TMXObject {
    const properties = propertiesOf(record.properties);
    const object = {
        id: record.id === 0 ? index : String(record.id),
        name: record.name,
        width: record.size[0],
        height: record.size[1],
        x: record.position[0],
        y: record.position[1],
        rotation: record.rotation,
        ...(mixesProperties ? properties : { properties }),
        visible: record.isVisible,
        ...shapeOf(record),
    } as TMXObject;
    object.type ||= TMXObjectType.RECT;
    return object;
}

function turnUpwards(object: TMXObject, map: MapRecord): void {
    object.offset = new Vec2(object.x, object.y);
    if (map.grid.orientation !== 'isometric') {
        object.y = map.groupSize[1] - object.y;
        return;
    }
    // Tiled measures along both slanting axes in heights of a cell.
    const [cellWidth, cellHeight] = map.grid.cell;
    const [columns, rows] = map.size;
    const column = object.x / cellHeight;
    const row = object.y / cellHeight;
    object.x = (cellWidth / 2) * (rows + column - row);
    object.y = (cellHeight / 2) * (columns + rows - column - row);
}

export function objectsOf(
    group: GroupRecord,
    map: MapRecord,
    mixesProperties: boolean,
): TMXObject[] {
    const objects = group.objects.map((record, index) => objectOf(record, index, mixesProperties));
    if (group.isSortedByY) objects.sort((a, b) => a.y - b.y);
    for (const object of objects) turnUpwards(object, map);
    return objects;
}
