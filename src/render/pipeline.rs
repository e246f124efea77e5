//! What every pipeline here has in common.

/// Its entry points are `place_<name>` and `shade_<name>`.
pub(super) struct Recipe<'a> {
    pub(super) name: &'a str,
    pub(super) module: &'a wgpu::ShaderModule,
    pub(super) bindings: &'a wgpu::BindGroupLayout,
    pub(super) vertices: Option<wgpu::VertexBufferLayout<'a>>,
}

/// A texture that is read texel by texel.
pub(super) const UNFILTERED: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: false },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

impl Recipe<'_> {
    pub(super) fn build(
        self,
        device: &wgpu::Device,
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        let Self {
            name,
            module,
            bindings,
            vertices,
        } = self;
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(name),
            bind_group_layouts: &[Some(bindings)],
            immediate_size: 0,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&format!("place_{name}")),
                compilation_options: Default::default(),
                buffers: &Vec::from_iter(vertices.map(Some)),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(&format!("shade_{name}")),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
