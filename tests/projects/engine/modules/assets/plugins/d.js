order.push('only native');
