// Names that the table lacks, in its form: those of Creator 3.0 to 3.7, and those that the engine
// has without declaring them.

import { TABLE } from './table';

/** `sys.LANGUAGE_ENGLISH` is the old name of `sys.Language.ENGLISH`. */
function flattened(prefix: string, row: string): string {
    const [, , members] = TABLE[`pal_system_info_enum_type_${row}`];
    return prefix + members.replaceAll(' ', ` ${prefix}`);
}

export const OLDER: Partial<Record<string, { statics?: string; members?: string }>> = {
    sys: {
        statics: [
            flattened('LANGUAGE_', 'language__Language'),
            flattened('OS_', 'operating_system__OS'),
            flattened('BROWSER_TYPE_', 'browser_type__BrowserType'),
            flattened('', 'platform__Platform'),
        ].join(' '),
    },
};
