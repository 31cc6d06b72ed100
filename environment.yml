# The same course from conda-forge. In this folder:
#   conda env create -f environment.yml
#   conda activate life-and-go
#   gridlib lab
name: life-and-go
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - chardet>=7.4.3,!=7.5.*,!=7.6.*,!=7.7.*
  - ipykernel>=6.29
  - ipywidgets>=8.1.2
  - jupyterlab>=4.2
  - matplotlib-base>=3.8.4
  - nbclient>=0.10
  - nbconvert-core>=7.16.5
  - networkx>=3.3
  - numba>=0.59
  - numpy>=1.26
  - pillow>=10.3
  - psutil>=5.7
  - pytest>=8.2
  - tqdm>=4.66
  - pip
  - pip:
      # These two are not on conda-forge.
      - pygame-ce>=2.5
      - sgfmill>=1.1.1
      - --editable .
