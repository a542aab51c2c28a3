// SPDX-License-Identifier: GPL-3.0-or-later
// Figures get host values. As in printing, no fallback is reported. Assumes that every property
// reaches a figure through set, addproperty or one of the __go_*__ functions below.
// Test: language/graphics.tst.
#include <octave/oct.h>

#include <octave/Cell.h>
#include <octave/oct-map.h>

#include "oct/interpreter/intercepts.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

// These properties only keep a value for the user, so a gpuArray stays one.
bool is_user_data(const octave_value &property) {
  return is_word(property, "userdata") || is_word(property, "__appdata__") ||
         is_word(property, "__guidata__");
}

// Each column of values belongs to one of the properties.
Cell gathered_columns(const Cell &properties, Cell values) {
  for (octave_idx_type k = 0; k < values.numel(); ++k) {
    const octave_idx_type column = k / values.rows();
    if (column < properties.numel() && !is_user_data(properties(column)))
      values(k) = gather(values(k));
  }
  return values;
}

octave_map gathered_fields(octave_map properties) {
  for (auto field = properties.begin(); field != properties.end(); ++field) {
    Cell &values = properties.contents(field);
    if (!is_user_data(properties.key(field)))
      std::transform(values.data(), values.data() + values.numel(), values.fortran_vec(), gather);
  }
  return properties;
}

// Properties come as names and values, as a struct, or as a cell of names and a cell of values.
octave_value_list gathered_arguments(Arguments given) {
  octave_value_list args = given;
  for (int i = 0; i < given.length(); ++i) {
    if (i > 0 && is_user_data(given(i - 1)))
      continue;
    if (given(i).isstruct())
      args(i) = gathered_fields(given(i).map_value());
    else if (i > 0 && given(i).iscell() && given(i - 1).iscellstr())
      args(i) = gathered_columns(given(i - 1).cell_value(), given(i).cell_value());
    else
      args(i) = gather(given(i));
  }
  return args;
}

const Intercepts setting_properties(
    "set addproperty __go_axes__ __go_figure__ __go_hggroup__ __go_image__ __go_light__ "
    "__go_line__ __go_patch__ __go_scatter__ __go_surface__ __go_text__ __go_uibuttongroup__ "
    "__go_uicontextmenu__ __go_uicontrol__ __go_uimenu__ __go_uipanel__ __go_uipushtool__ "
    "__go_uitable__ __go_uitoggletool__ __go_uitoolbar__",
    [](const std::string &name, Arguments args, int nargout) -> Intercepts::Reply {
      return call_original(name, gathered_arguments(args), nargout);
    });

octave_value_list draw(const char *name, Arguments args, int nargout) {
  return call_original(name, gathered_arguments(args), nargout);
}

// Octave's files for these work on their arguments before they set any property.
const Commands drawing(
    "area bar barh comet comet3 compass contour contour3 contourf errorbar feather fill fill3 "
    "fplot gplot line loglog loglogerr mesh meshc meshz ostreamtube pareto patch pcolor pie pie3 "
    "plot plot3 plotmatrix plotyy polar quiver quiver3 rectangle ribbon rose scatter scatter3 "
    "semilogx semilogxerr semilogy semilogyerr slice spy stairs stem stem3 stemleaf streamline "
    "streamribbon streamtube surf surface surfc surfl tetramesh treeplot trimesh triplot trisurf "
    "waterfall ezcontour ezcontourf ezmesh ezmeshc ezplot ezplot3 ezpolar ezsurf ezsurfc "
    "colormap image imagesc imshow rgbplot "
    "annotation axis camlight camorbit campos camroll camtarget camup camva camzoom caxis clabel "
    "clim daspect lightangle material pbaspect rotate rticklabels rticks subplot text "
    "thetaticklabels thetaticks view xlim xline xtickangle xticklabels xticks ylim yline "
    "ytickangle yticklabels yticks zlim ztickangle zticklabels zticks",
    draw, Role::method, Commands::Place::host);

// Asked for outputs, these functions compute and draw nothing.
const Commands drawing_or_computing(
    "cylinder ellipsoid hist isocaps isosurface surfnorm",
    [](const char *name, Arguments args, int nargout) {
      return nargout == 0 ? draw(name, args, nargout)
                          : apply_on_host(name, args, nargout, no_device_version);
    },
    Role::method, Commands::Place::host);

} // namespace
} // namespace gla::oct
