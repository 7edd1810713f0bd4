export const value = 42;
export { value as scoped } from 'answer';
