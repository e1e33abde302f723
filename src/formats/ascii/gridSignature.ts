/** The start of an Esri or GRASS grid, read as one character to a byte. */
export const GRID_SIGNATURE =
  /^(\xef\xbb\xbf)*\s*((ncols|nrows|[xy]llc\w+|cellsize|nodata_value)[\s\xc2]|(north|south|rows|cols):)/i
