import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Meadow } from './Meadow.jsx'

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <Meadow heightmap={new URLSearchParams(location.search).get('heightmap')} />
  </StrictMode>,
)
