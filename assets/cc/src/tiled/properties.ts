// Custom properties, with the types that the engine gives them.

import { Color } from '../math/index';
import type { LayerRecord, MapRecord, PropertyRecord } from './native';

export type Properties = Record<string, unknown>;

const OPAQUE = 255;

/** Tiled writes #RRGGBB or #AARRGGBB. */
function colorOf(text: string): Color {
    const digits = text.replace('#', '');
    const byte = (index: number): number =>
        Number.parseInt(digits.slice(2 * index, 2 * index + 2), 16) || 0;
    if (digits.length !== 8) return new Color(byte(0), byte(1), byte(2), OPAQUE);
    // The engine takes an alpha of 0 for one that is missing.
    return new Color(byte(1), byte(2), byte(3), byte(0) || OPAQUE);
}

function valueOf({ kind, value }: PropertyRecord): unknown {
    switch (kind) {
        case 'int':
            return Number.parseInt(value ?? '');
        case 'float':
            return Number.parseFloat(value ?? '');
        case 'bool':
            return value === 'true';
        case 'color':
            return colorOf(value ?? '');
        default:
            return value;
    }
}

/** Of two with one name, the later in the file wins. */
export function propertiesOf(records: PropertyRecord[]): Properties {
    const properties: Properties = {};
    for (const record of records.toSorted((a, b) => a.order - b.order))
        properties[record.name] = valueOf(record);
    return properties;
}

/** Its own and its objects'. */
export function allInLayer(layer: LayerRecord): PropertyRecord[] {
    const objects = layer.kind === 'objects' ? layer.objects : [];
    return [...layer.properties, ...objects.flatMap((object) => object.properties)];
}

/** Its own, its layers' and their objects'. */
export function allInMap(map: MapRecord): PropertyRecord[] {
    return [...map.properties, ...map.layers.flatMap(allInLayer)];
}
