// Names that the table lacks, in its form: those of Creator 3.0 to 3.7, and those that the engine
// has without declaring them.

export const OLDER: Partial<Record<string, { statics?: string; members?: string }>> = {};
