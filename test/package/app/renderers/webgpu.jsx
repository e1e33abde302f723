import * as sward from 'sward/webgpu'
import { WebGPURenderer } from 'three/webgpu'
import { show } from './show.jsx'

show(sward, (props) => new WebGPURenderer({ ...props, antialias: false }).init())
