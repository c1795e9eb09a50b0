//! A file's images, packed into one texture page.

mod texel;
mod tim;

pub use tim::Placement;

use crate::{folder::Folder, input};
use psx_particles::presets;
use std::path::PathBuf;
use texel::{Alpha, Texel};

/// The side of a texture page.
const PAGE: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Image {
    /// The presets' sheet.
    Sheet,
    File(Source, Option<Strip>),
}

/// A picture, with a PNG for each of its palettes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub paths: Vec<PathBuf>,
    pub alpha: Alpha,
    /// Whether one more palette has the first PNG's alpha, as greys.
    pub has_mask: bool,
}

/// What one texel is in each palette. In any further palettes it is never shown.
type Layers = Vec<Texel>;

/// Frames of this `width`, from the column `left` on. They are packed with an empty column after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub left: usize,
    pub width: usize,
}

impl Image {
    /// Its width, and its texels row by row.
    fn texels(&self, folder: &Folder) -> Result<(usize, Vec<Layers>), String> {
        let Self::File(source, strip) = self else {
            let (width, texels) = texel::of_sheet();
            return Ok((width, texels.into_iter().map(|texel| vec![texel]).collect()));
        };
        let (side, texels) = source.texels(folder)?;
        let Some(Strip { left, width }) = *strip else { return Ok((side, texels)) };
        let frames = texels.chunks(side).flat_map(|row| row[left..].chunks(width));
        let spaced: Vec<_> =
            frames.flat_map(|it| it.iter().cloned().chain([Layers::new()])).collect();
        Ok((spaced.len() / (texels.len() / side), spaced))
    }
}

impl Source {
    fn texels(&self, folder: &Folder) -> Result<(usize, Vec<Layers>), String> {
        let open = |path: &PathBuf| {
            folder
                .read(path, input::MAX_IMAGE_BYTES)
                .and_then(|bytes| input::decode_image(&bytes, PAGE as u32))
                .map_err(|why| format!("{}: {why}", path.display()))
        };
        let pictures = self.paths.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let (width, height) = pictures[0].dimensions();
        if let Some(odd) = pictures.iter().position(|it| it.dimensions() != (width, height)) {
            return Err(format!(
                "{} must be {width}x{height}, as the sprite's image is",
                self.paths[odd].display()
            ));
        }
        let colors = pictures.iter().map(|picture| texel::of_picture(picture, self.alpha));
        let layers: Vec<_> =
            colors.chain(self.has_mask.then(|| texel::of_alpha(&pictures[0]))).collect();
        let texels =
            (0..layers[0].len()).map(|index| layers.iter().map(|layer| layer[index]).collect());
        Ok((width as usize, texels.collect()))
    }
}

/// Where an image is in the page, in texels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    fn right(self) -> usize {
        self.left + self.width
    }

    fn bottom(self) -> usize {
        self.top + self.height
    }

    fn overlaps(self, other: Self) -> bool {
        self.left.max(other.left) < self.right().min(other.right())
            && self.top.max(other.top) < self.bottom().min(other.bottom())
    }
}

pub struct Atlas {
    folder: Folder,
    images: Vec<(Image, Area, Vec<Layers>)>,
    uses_games_own: bool,
}

const ONE_TEXTURE: &str =
    "a file's sprites share one texture, so they all have an image, or else none does";

impl Atlas {
    pub fn new(folder: Folder) -> Self {
        Self { folder, images: Vec::new(), uses_games_own: false }
    }

    /// Notes that a sprite is in a texture that the game supplies.
    pub fn use_games_own(&mut self) -> Result<(), &'static str> {
        self.uses_games_own = true;
        if self.images.is_empty() { Ok(()) } else { Err(ONE_TEXTURE) }
    }

    fn find(&self, image: &Image) -> Option<Area> {
        self.images.iter().find(|(other, ..)| other == image).map(|&(_, area, _)| area)
    }

    /// An area of the image's size, whether or not it has been added.
    pub fn measure(&self, image: &Image) -> Result<Area, String> {
        if let Some(area) = self.find(image) {
            return Ok(area);
        }
        let (width, texels) = image.texels(&self.folder)?;
        Ok(Area { width, height: texels.len() / width, ..Area::default() })
    }

    /// Puts an image in the highest place, and then the leftmost, that is free.
    pub fn add(&mut self, image: Image) -> Result<Area, String> {
        if self.uses_games_own {
            return Err(ONE_TEXTURE.into());
        }
        if let Some(area) = self.find(&image) {
            return Ok(area);
        }
        let (width, texels) = image.texels(&self.folder)?;
        let height = texels.len() / width;
        let taken = || self.images.iter().map(|&(_, area, _)| area).chain([Area::default()]);
        // A textured rect needs an even column and width, so an odd image has an empty column after it.
        let places =
            taken().flat_map(|a| taken().map(move |b| (a.bottom(), b.right().next_multiple_of(2))));
        let area = places
            .map(|(top, left)| Area { left, top, width, height })
            .filter(|area| area.right().max(area.bottom()) <= PAGE)
            .filter(|&area| !taken().any(|other| other.overlaps(area)))
            .min_by_key(|area| (area.top, area.left))
            .ok_or("the file's images do not fit in one texture page of 256x256")?;
        self.images.push((image, area, texels));
        Ok(area)
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.images.iter().flat_map(|(image, ..)| match image {
            Image::File(source, _) => source.paths.clone(),
            Image::Sheet => Vec::new(),
        })
    }

    /// The page as a TIM, if it has any image.
    pub fn tim(&self, placement: &Placement) -> Result<Option<Vec<u8>>, String> {
        let is_default = *placement == Placement::default();
        match &self.images[..] {
            [] if is_default => return Ok(None),
            [] => return Err("`texture` must be left out, since no sprite has an image".into()),
            [(Image::Sheet, ..)] if is_default => return Ok(Some(presets::SHEET.into())),
            _ => {}
        }
        let most =
            |edge: fn(Area) -> usize| self.images.iter().fold(0, |most, it| edge(it.1).max(most));
        // Whole 32-bit words to a row, at either depth.
        let width = most(Area::right).next_multiple_of(8);
        let mut page = vec![Layers::new(); width * most(Area::bottom)];
        for (_, area, texels) in &self.images {
            for (y, row) in (area.top..).zip(texels.chunks(area.width)) {
                page[y * width + area.left..][..area.width].clone_from_slice(row);
            }
        }
        let palettes = page.iter().map(Vec::len).max().unwrap_or(1);
        page.iter_mut().for_each(|layers| layers.resize(palettes, Texel::HOLE));
        tim::encode(&page, width, placement).map(Some)
    }
}
