import { serveTiles } from './tileService'

serveTiles()
