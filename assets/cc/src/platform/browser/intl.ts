// `Intl`, for American English in UTC. Anything else is only text that looks different.

import { notShown, withStandIns } from '../../core/missing';

const LOCALE = 'en-US';

type Options = Record<string, unknown>;

function reportUnknown(name: string, locale: unknown, options: Options, known: string[]): void {
    const isEnglish = locale === undefined || /^en\b/.test(String(locale));
    if (!isEnglish || Object.keys(options).some((option) => !known.includes(option)))
        notShown(`Intl.${name}`);
}

// These are functions, since they work with `new` and without it.

function NumberFormat(locale?: unknown, options: Options = {}) {
    const known = ['minimumFractionDigits', 'maximumFractionDigits', 'useGrouping'];
    reportUnknown('NumberFormat', locale, options, known);
    const least = Number(options.minimumFractionDigits ?? 0);
    const most = Number(options.maximumFractionDigits ?? Math.max(least, 3));
    function format(value: number): string {
        const [whole, digits = ''] = Number(value).toFixed(most).split('.');
        const fraction = digits.replace(/0+$/, '').padEnd(least, '0');
        const grouped =
            options.useGrouping === false ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ',');
        return fraction ? `${grouped}.${fraction}` : grouped;
    }
    return { format, resolvedOptions: () => ({ locale: LOCALE }) };
}

function DateTimeFormat(locale?: unknown, options: Options = {}) {
    reportUnknown('DateTimeFormat', locale, options, []);
    function format(time: Date | number = Date.now()): string {
        const date = new Date(time);
        return `${date.getUTCMonth() + 1}/${date.getUTCDate()}/${date.getUTCFullYear()}`;
    }
    return { format, resolvedOptions: () => ({ locale: LOCALE, timeZone: 'UTC' }) };
}

function Collator(locale?: unknown, options: Options = {}) {
    reportUnknown('Collator', locale, options, ['numeric']);
    const padded = (digits: string): string =>
        options.numeric ? digits.padStart(20, '0') : digits;
    const keyOf = (text: string): string => String(text).toLowerCase().replace(/\d+/g, padded);
    return { compare: (a: string, b: string) => Math.sign(keyOf(a).localeCompare(keyOf(b))) };
}

function PluralRules(locale?: unknown, options: Options = {}) {
    reportUnknown('PluralRules', locale, options, []);
    return {
        select: (count: number) => (count === 1 ? 'one' : 'other'),
        resolvedOptions: () => ({ locale: LOCALE, pluralCategories: ['one', 'other'] }),
    };
}

export const Intl = withStandIns(
    { NumberFormat, DateTimeFormat, Collator, PluralRules },
    'Intl',
    notShown,
);
