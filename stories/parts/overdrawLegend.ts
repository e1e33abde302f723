export const OVERDRAW_LEGEND = { 'shaded and kept': '#00e000', 'shaded and thrown away': '#e00000', both: '#e0e000' }
