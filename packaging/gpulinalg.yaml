---
layout: "package"
permalink: "gpulinalg/"
description: >-
  Structured linear algebra on the GPU: Kronecker products and operators,
  triangular products and solves, sparse permutations and page functions.

  A gpuArray type keeps whole scripts on the device.  It builds for AMD (ROCm)
  and NVIDIA (CUDA) cards, and runs on the CPU without one.
icon:
links:
- icon: "far fa-copyright"
  label: "GPL-3.0-or-later"
  url: "https://www.gnu.org/licenses/gpl-3.0.html"
maintainers:
- name: "The gpulinalg developers"
  contact:
versions:
- id: "1.2.0"
  date: "2026-12-31"
  sha256:
  url:
  depends:
  - "octave (>= 7.1.0)"
  - "pkg"
  ubuntu2604:
  - "cmake"
---
