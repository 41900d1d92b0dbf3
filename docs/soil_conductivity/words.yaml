# Regular expressions for whole words of a header, in lower case.
conductivity: ['(bulk ?)?ecb?\d*', conductivity]
other_quantity: [pore, stream, 'ground ?water', hydraulic, thermal]
