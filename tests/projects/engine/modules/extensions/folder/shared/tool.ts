export const tool = 'mounted';
