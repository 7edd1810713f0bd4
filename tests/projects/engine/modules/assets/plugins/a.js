order.push('a');
global.hasModule = typeof module !== 'undefined';
